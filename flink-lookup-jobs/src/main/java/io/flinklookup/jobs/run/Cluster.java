package io.flinklookup.jobs.run;

import io.flinklookup.core.problem.InputException;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.LocalStreamEnvironment;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.util.ExceptionUtils;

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

  /** Throws a clearer failure in place of the job's, where there is one. */
  default void explain(ExecutionException failure) {}

  @Override
  void close();

  /** A cluster that somebody else runs. */
  record Provided(StreamExecutionEnvironment environment) implements Cluster {
    @Override
    public JobClient submit(StreamGraph job) throws Exception {
      return environment.executeAsync(job);
    }

    @Override
    public void explain(ExecutionException failure) {
      ExceptionUtils.findSerializedThrowable(
              failure, InputException.OutOfReach.class, getClass().getClassLoader())
          .ifPresent(
              cause -> {
                throw new InputException(
                    cause.getMessage()
                        + " on a TaskManager, though the client has found it; keep the job's files on a file system that all of them share, at the same paths");
              });
    }

    @Override
    public void close() {}
  }
}
