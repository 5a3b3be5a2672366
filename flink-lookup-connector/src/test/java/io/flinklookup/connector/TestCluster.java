package io.flinklookup.connector;

import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Flink for tests. */
public final class TestCluster {
  private TestCluster() {}

  /** An environment on loopback, in which no type may fall back to Kryo. */
  public static StreamExecutionEnvironment environment(
      int parallelism, Map<String, String> options) {
    Configuration config = Configuration.fromMap(options);
    Stream.of("rest.bind-address", "jobmanager.bind-host", "taskmanager.bind-host")
        .forEach(key -> config.setString(key, "127.0.0.1"));
    config.set(PipelineOptions.GENERIC_TYPES, false);
    return StreamExecutionEnvironment.createLocalEnvironment(parallelism, config);
  }
}
