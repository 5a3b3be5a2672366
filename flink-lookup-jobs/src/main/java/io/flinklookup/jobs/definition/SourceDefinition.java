package io.flinklookup.jobs.definition;

import io.flinklookup.connector.kafka.Topic;
import io.flinklookup.core.file.FileSet;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Where events or rows come from. */
public sealed interface SourceDefinition {
  /** What messages call it. */
  String label();

  boolean isLive();

  /**
   * Files.
   *
   * @param watch how often they are polled; null if they are read once
   */
  record Files(FileSet files, @Nullable Duration watch) implements SourceDefinition {
    @Override
    public String label() {
      return files.pattern();
    }

    @Override
    public boolean isLive() {
      return watch != null;
    }
  }

  /** A topic. */
  record Kafka(Topic topic) implements SourceDefinition {
    @Override
    public String label() {
      return "topic " + topic.name();
    }

    @Override
    public boolean isLive() {
      return true;
    }
  }
}
