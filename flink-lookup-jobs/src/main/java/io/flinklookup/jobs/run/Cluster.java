package io.flinklookup.jobs.run;

import java.util.Optional;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.LocalStreamEnvironment;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;

/** Where a job runs. */
interface Cluster extends AutoCloseable {
  /** The one that {@code flink run} provides, if this is its client; or else an embedded one. */
  static Cluster open(Configuration options, int slots, boolean watched) {
    StreamExecutionEnvironment provided =
        StreamExecutionEnvironment.getExecutionEnvironment(options);
    return provided instanceof LocalStreamEnvironment
        ? new EmbeddedCluster(options, slots, watched)
        : new Provided(provided);
  }

  StreamExecutionEnvironment environment();

  JobClient submit(StreamGraph job) throws Exception;

  /** Why a job that is restarting failed, where the cluster tells. */
  default Optional<String> lastFailure(JobClient job) {
    return Optional.empty();
  }

  @Override
  void close();

  /** A cluster that somebody else runs. */
  record Provided(StreamExecutionEnvironment environment) implements Cluster {
    @Override
    public JobClient submit(StreamGraph job) throws Exception {
      return environment.executeAsync(job);
    }

    @Override
    public void close() {}
  }
}
