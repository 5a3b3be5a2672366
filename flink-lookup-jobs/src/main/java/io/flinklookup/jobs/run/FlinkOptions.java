package io.flinklookup.jobs.run;

import java.util.Map;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.ReadableConfig;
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

  /** The most subtasks that the job will have. */
  static int parallelism(ReadableConfig config) {
    return config
        .getOptional(CoreOptions.DEFAULT_PARALLELISM)
        .orElse(Runtime.getRuntime().availableProcessors());
  }

  /** Sets what depends on the cluster's own configuration, or on the input. */
  static void complete(StreamExecutionEnvironment env, int parts) {
    if (env.getConfiguration().getOptional(CoreOptions.DEFAULT_PARALLELISM).isEmpty()) {
      env.setParallelism(Math.min(parallelism(env.getConfiguration()), parts));
    }
    boolean streaming =
        env.getConfiguration().get(ExecutionOptions.RUNTIME_MODE) == RuntimeExecutionMode.STREAMING;
    if (streaming && !env.getCheckpointConfig().isCheckpointingEnabled()) {
      // With no checkpoint to go back to, a restart would write again what a subtask had committed.
      env.configure(new Configuration().set(RestartStrategyOptions.RESTART_STRATEGY, "none"));
    }
  }
}
