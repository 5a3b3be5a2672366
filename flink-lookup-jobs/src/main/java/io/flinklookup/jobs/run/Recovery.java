package io.flinklookup.jobs.run;

import io.flinklookup.connector.sink.ContinuousOutput;
import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.jobs.definition.OutputDefinition;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;

/**
 * Knows how far a continuous job's output has got, from a note that each run leaves in its home
 * folder.
 */
public record Recovery(String home) {
  private static final String METADATA = "_metadata";
  private static final String CHECKPOINTS = "checkpoints";
  private static final String SAVEPOINTS = "savepoints";
  private static final String JOB = "job";
  private static final String FROM = "from";

  /** Flink names a savepoint after the start of its job's id. */
  private static final int ID_IN_SAVEPOINTS = 6;

  private static final Storage STORAGE = new FlinkStorage();

  public static Recovery of(OutputDefinition output) {
    return new Recovery(canonical(output.home().value()));
  }

  String defaultCheckpoints() {
    return uri() + "/_checkpoints";
  }

  String defaultSavepoints() {
    return uri() + "/_savepoints";
  }

  void remember(JobID job, ReadableConfig config) throws IOException {
    var run = new Properties();
    run.put(JOB, job.toHexString());
    run.put(CHECKPOINTS, config.get(CheckpointingOptions.CHECKPOINTS_DIRECTORY));
    run.put(SAVEPOINTS, config.get(CheckpointingOptions.SAVEPOINT_DIRECTORY));
    config.getOptional(StateRecoveryOptions.SAVEPOINT_PATH).ifPresent(from -> run.put(FROM, from));
    try (OutputStream out = note().getFileSystem().create(note(), FileSystem.WriteMode.OVERWRITE)) {
      run.store(out, "The latest run of flink-lookup that wrote here");
    }
  }

  /** The latest run's newest savepoint or checkpoint, or else the one that it started from. */
  public Optional<String> newest() {
    try {
      var run = new Properties();
      if (STORAGE.find(note().toString()) != null) {
        try (InputStream in = STORAGE.open(note().toString(), 0)) {
          run.load(in);
        }
      }
      String job = run.getProperty(JOB);
      if (job == null) {
        return Optional.empty();
      }
      return Stream.concat(
              below(run.getProperty(CHECKPOINTS) + "/" + job, "chk-"),
              below(
                  run.getProperty(SAVEPOINTS, ""),
                  "savepoint-" + job.substring(0, ID_IN_SAVEPOINTS)))
          .filter(point -> takenAt(point) > 0)
          .max(Comparator.comparingLong(Recovery::takenAt))
          .or(() -> Optional.ofNullable(run.getProperty(FROM)));
    } catch (IOException e) {
      throw InputException.at(home, e);
    }
  }

  /** Returns the savepoint's full path. It throws unless the output can carry on from there. */
  String requireResumable(String savepoint) {
    String path = canonical(FileSet.fromHere(savepoint)).replaceFirst("/" + METADATA + "$", "");
    Optional<String> newest = newest();
    String place = "--from-savepoint " + savepoint;
    if (takenAt(path) == 0) {
      throw new InputException(
          place,
          "no savepoint or checkpoint is there"
              + newest.map(found -> "; this job's newest is " + found).orElse(""));
    }
    if (newest.isPresent() && takenAt(newest.get()) > takenAt(path)) {
      throw new InputException(
          place,
          "the output has got further, so events would be written twice; carry on from "
              + newest.get()
              + ", or choose another output");
    }
    return path;
  }

  private Path note() {
    return new Path(uri(), ContinuousOutput.RUN_NOTE);
  }

  private String uri() {
    return home.startsWith("/") ? "file:" + home : home;
  }

  private static Stream<String> below(String uri, String prefix) throws IOException {
    String folder = canonical(uri);
    return STORAGE.find(folder) == null
        ? Stream.empty()
        : STORAGE.list(folder).stream()
            .map(Storage.Entry::name)
            .filter(name -> name.startsWith(prefix))
            .map(name -> folder + "/" + name);
  }

  /** In milliseconds; 0 if no whole savepoint or checkpoint is there. */
  private static long takenAt(String point) {
    try {
      Storage.Entry folder = STORAGE.find(point);
      Storage.Entry metadata =
          folder != null && folder.folder() ? STORAGE.find(point + "/" + METADATA) : null;
      return metadata == null ? 0 : metadata.modified();
    } catch (IOException e) {
      throw InputException.at(point, e);
    }
  }

  private static String canonical(String path) {
    try {
      return FlinkStorage.canonical(path);
    } catch (IOException e) {
      throw InputException.at(path, e);
    }
  }
}
