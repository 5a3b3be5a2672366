package io.flinklookup.jobs.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Where a scenario's files are: the shared data, and its own jobs, logs and output. */
record Folders(Path data, Path jobs) {
  static Folders create(Path root, Scenario scenario) throws IOException {
    Path jobs = Files.createDirectories(root.resolve("jobs").resolve(scenario.name()));
    return new Folders(root.resolve("data"), jobs);
  }

  Path output() {
    return jobs.resolve("out");
  }

  void deleteOutput() throws IOException {
    if (!Files.exists(output())) {
      return;
    }
    try (Stream<Path> paths = Files.walk(output())) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }

  /** A path as a string literal of SQL or YAML, which escape a single quote alike. */
  static String quoted(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }
}
