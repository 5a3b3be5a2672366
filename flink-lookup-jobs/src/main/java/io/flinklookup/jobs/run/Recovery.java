package io.flinklookup.jobs.run;

import static java.util.Objects.requireNonNull;

import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.jobs.definition.OutputDefinition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Where a continuous job keeps its checkpoints and savepoints, unless Flink's options say
 * otherwise.
 */
public record Recovery(String home) {
  private static final String METADATA = "_metadata";

  public static Recovery of(OutputDefinition output) {
    return new Recovery(canonical(output.home().value()));
  }

  String checkpoints() {
    return uri() + "/_checkpoints";
  }

  String savepoints() {
    return uri() + "/_savepoints";
  }

  private String uri() {
    return home.startsWith("/") ? "file:" + home : home;
  }

  /** The savepoint or checkpoint that the output has got to. */
  public Optional<String> newest() {
    try {
      List<DataFile> found = new ArrayList<>();
      collect(home + "/_savepoints", 1, found);
      collect(home + "/_checkpoints", 2, found);
      return found.stream().max(Comparator.comparingLong(DataFile::modified)).map(DataFile::path);
    } catch (IOException e) {
      throw InputException.at(home, e);
    }
  }

  /** Returns the savepoint's full path. It throws unless the output can carry on from there. */
  String requireResumable(String savepoint) {
    String path =
        canonical(FileSet.resolve(System.getProperty("user.dir"), savepoint))
            .replaceFirst("/" + METADATA + "$", "");
    Optional<String> newest = newest();
    String place = "--from-savepoint " + savepoint;
    try {
      var storage = new FlinkStorage();
      Storage.Entry folder = storage.find(path);
      Storage.Entry metadata =
          folder != null && folder.folder() ? storage.find(path + "/" + METADATA) : null;
      if (metadata == null) {
        throw new InputException(
            place,
            "no savepoint or checkpoint is there"
                + newest.map(found -> "; this job's newest is " + found).orElse(""));
      }
      if (newest.isPresent()
          && requireNonNull(storage.find(newest.get() + "/" + METADATA)).modified()
              > metadata.modified()) {
        throw new InputException(
            place,
            "the output has got further, so events would be written twice; carry on from "
                + newest.get()
                + ", or choose another output");
      }
      return path;
    } catch (IOException e) {
      throw InputException.at(place, e);
    }
  }

  private static void collect(String folder, int depth, List<DataFile> found) throws IOException {
    var storage = new FlinkStorage();
    for (Storage.Entry entry :
        storage.find(folder) == null ? List.<Storage.Entry>of() : storage.list(folder)) {
      if (depth == 0 && entry.name().equals(METADATA)) {
        found.add(DataFile.of(folder, folder, entry));
      } else if (depth > 0 && entry.folder()) {
        collect(folder + "/" + entry.name(), depth - 1, found);
      }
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
