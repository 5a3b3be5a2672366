package io.flinklookup.connector.sink;

import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.Wording;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;

/** A folder of part files, with a hidden place in it where a run writes until it has succeeded. */
final class PartFolder {
  static final String SUCCESS = "_SUCCESS";

  private static final String STAGING = "_staging-";
  private static final Pattern PART =
      Pattern.compile("part-(\\d{5,}|[-0-9a-f]{36}-\\d+)\\.(jsonl|csv)");

  private final Storage storage = new FlinkStorage();
  private final String path;
  private final String staging;

  PartFolder(String path, String run) {
    try {
      // Flink would settle `..` by the text, and so could mean another folder than the JDK does.
      this.path = FlinkStorage.canonical(path);
    } catch (IOException e) {
      throw InputException.at(path, e);
    }
    this.staging = this.path + "/" + STAGING + run;
  }

  String path() {
    return path;
  }

  String staging() {
    return staging;
  }

  /** Those that lie in no other of them. */
  static List<PartFolder> outermost(List<PartFolder> folders) {
    return folders.stream()
        .filter(
            inner -> folders.stream().noneMatch(outer -> inner.path.startsWith(outer.path + "/")))
        .toList();
  }

  /** Makes the file unless it is there. */
  static void plant(String file) {
    try {
      if (new FlinkStorage().find(file) == null) {
        touch(file);
      }
    } catch (IOException e) {
      throw InputException.at(file, e);
    }
  }

  /** Refuses a folder that holds results, unless they may go, and one that holds anything else. */
  void requireUsable(boolean overwrite) throws IOException {
    if (path.contains("\\") || path.contains("/" + STAGING) || path.endsWith("/" + SUCCESS)) {
      throw new InputException(
          path,
          "the path of an output folder may not hold a backslash, " + STAGING + " or " + SUCCESS);
    }
    Storage.Entry folder = storage.find(path);
    if (folder != null && !folder.folder()) {
      throw new InputException(path, "is a file, and results need a folder");
    }
    List<String> visible = visible(path);
    Optional<String> foreign =
        visible.stream().filter(PART.asMatchPredicate().negate()).findFirst();
    if (foreign.isPresent()) {
      throw new InputException(
          path,
          "holds %s, which no run wrote and --overwrite would not replace; choose a folder of its own for the results"
              .formatted(Wording.quote(foreign.get())));
    }
    if (!visible.isEmpty() && !overwrite) {
      throw new InputException(
          path,
          "already holds results; pass --overwrite to replace them, or choose another folder");
    }
  }

  /** Deletes the results of earlier runs. */
  void clear() throws IOException {
    clearUncommitted();
    for (String name : names(path)) {
      if (name.equals(SUCCESS)
          || name.equals(ContinuousOutput.RUN_NOTE)
          || PART.matcher(name).matches()) {
        delete(path + "/" + name);
      }
    }
  }

  void clearUncommitted() throws IOException {
    for (String name : names(path)) {
      if (name.startsWith(".part-") && name.contains(".inprogress.")) {
        delete(path + "/" + name);
      }
    }
  }

  /** Replaces the folder's parts with the staged ones, and clears away what killed runs left. */
  void publish() throws IOException {
    clear();
    int number = 0;
    for (String name : visible(staging)) {
      var from = new Path(staging, name);
      var to =
          new Path(
              path,
              String.format(
                  Locale.ROOT, "part-%05d%s", number++, name.substring(name.lastIndexOf('.'))));
      if (!from.getFileSystem().rename(from, to)) {
        throw new IOException("could not move " + from + " to " + to);
      }
    }
    for (String name : names(path)) {
      if (name.startsWith(STAGING)) {
        delete(path + "/" + name);
      }
    }
  }

  void deleteIfEmpty() throws IOException {
    if (names(path).isEmpty()) {
      delete(path);
    }
  }

  boolean exists(String file) throws IOException {
    return storage.find(file) != null;
  }

  static void touch(String file) throws IOException {
    var target = new Path(file);
    target.getFileSystem().create(target, FileSystem.WriteMode.OVERWRITE).close();
  }

  static void delete(String file) throws IOException {
    var target = new Path(file);
    if (target.getFileSystem().exists(target) && !target.getFileSystem().delete(target, true)) {
      throw new IOException("could not delete " + file);
    }
  }

  private List<String> visible(String folder) throws IOException {
    return names(folder).stream().filter(name -> !FileSet.isHidden(name)).toList();
  }

  /** Shorter names first, so that a subtask's tenth part comes after its ninth. */
  private List<String> names(String folder) throws IOException {
    return !exists(folder)
        ? List.of()
        : storage.list(folder).stream()
            .map(Storage.Entry::name)
            .sorted(
                Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
            .toList();
  }
}
