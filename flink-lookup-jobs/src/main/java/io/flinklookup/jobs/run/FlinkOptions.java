package io.flinklookup.jobs.run;

import io.flinklookup.connector.source.EventFiles;
import java.util.Map;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/**
 * Flink's configuration for a job: our defaults, under the job file's, under the command line's.
 */
final class FlinkOptions {
  private FlinkOptions() {}

  static Configuration of(Map<String, String> fromJobFile, @Nullable Integer parallelism) {
    var config = new Configuration();
    config.set(PipelineOptions.OBJECT_REUSE, true);
    config.set(PipelineOptions.GENERIC_TYPES, false);
    config.set(PipelineOptions.AUTO_GENERATE_UIDS, false);
    config.addAll(Configuration.fromMap(fromJobFile));
    if (parallelism != null) {
      config.set(CoreOptions.DEFAULT_PARALLELISM, parallelism);
    }
    return config;
  }

  /** Sets what depends on the cluster's own configuration, or on the input. */
  static void complete(StreamExecutionEnvironment env, EventFiles input) {
    if (env.getConfiguration().getOptional(CoreOptions.DEFAULT_PARALLELISM).isEmpty()) {
      int processors = Runtime.getRuntime().availableProcessors();
      env.setParallelism(Math.min(processors, input.parts(processors).size()));
    }
    boolean streaming =
        env.getConfiguration().get(ExecutionOptions.RUNTIME_MODE) == RuntimeExecutionMode.STREAMING;
    if (streaming && !env.getCheckpointConfig().isCheckpointingEnabled()) {
      // With no checkpoint to go back to, a restart would write again what a subtask had committed.
      env.configure(new Configuration().set(RestartStrategyOptions.RESTART_STRATEGY, "none"));
    }
  }
}
