package io.flinklookup.jobs.benchmark;

import io.flinklookup.jobs.Broker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/**
 * Where a scenario's files are: the shared data, and its own jobs, logs and output. {@code brokers}
 * is empty unless it reads Kafka.
 */
record Folders(Path data, Path jobs, String brokers) {
  static Folders create(Path root, Scenario scenario) throws IOException {
    Path jobs = Files.createDirectories(root.resolve("jobs").resolve(scenario.name()));
    return new Folders(root.resolve("data"), jobs, "");
  }

  Folders with(Broker broker) {
    return new Folders(data, jobs, broker.address());
  }

  Path output() {
    return jobs.resolve("out");
  }

  void deleteOutput() throws IOException {
    FileUtils.deleteDirectory(output().toFile());
  }

  /** A path as a string literal of SQL or YAML, which escape a single quote alike. */
  static String quoted(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }
}
