package io.flinklookup.jobs.run;

import io.flinklookup.core.definition.LiveDefinition;
import io.flinklookup.jobs.definition.JobDefinition;
import java.time.Duration;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/**
 * Flink's configuration for a job: our defaults, under the job file's, under the command line's.
 */
final class FlinkOptions {
  private static final Duration CHECKPOINT_INTERVAL = Duration.ofSeconds(10);
  private static final Duration BUFFER_TIMEOUT = Duration.ofMillis(10);

  private static final int QUICK_RESTARTS = 8;
  private static final Duration QUICK = Duration.ofSeconds(30);

  private FlinkOptions() {}

  static Configuration of(JobDefinition job, @Nullable Integer parallelism) {
    var config = new Configuration();
    config.set(PipelineOptions.OBJECT_REUSE, true);
    config.set(PipelineOptions.GENERIC_TYPES, false);
    config.set(PipelineOptions.AUTO_GENERATE_UIDS, false);
    if (job.anyLiveTable(LiveDefinition::keyed)) {
      config.set(StateBackendOptions.STATE_BACKEND, "rocksdb");
      config.set(CheckpointingOptions.INCREMENTAL_CHECKPOINTS, true);
    }
    if (job.isContinuous()) {
      config.set(ExecutionOptions.BUFFER_TIMEOUT, BUFFER_TIMEOUT);
    }
    config.addAll(Configuration.fromMap(job.flink()));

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

  /**
   * Has a continuous job take checkpoints, and keep them, where neither its file nor its cluster
   * says how.
   */
  static void checkpoint(StreamExecutionEnvironment env, Recovery recovery) {
    var defaults = new Configuration();
    defaults.set(CheckpointingOptions.CHECKPOINTING_INTERVAL, CHECKPOINT_INTERVAL);
    defaults.set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, recovery.defaultCheckpoints());
    defaults.set(CheckpointingOptions.SAVEPOINT_DIRECTORY, recovery.defaultSavepoints());
    defaults.set(
        CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
        ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION);
    // Held events are written whole, so a backlog needs time to be stored, and time to be worked
    // off.
    defaults.set(CheckpointingOptions.CHECKPOINTING_TIMEOUT, Duration.ofHours(6));
    defaults.set(
        CheckpointingOptions.MIN_PAUSE_BETWEEN_CHECKPOINTS,
        env.getConfiguration()
            .getOptional(CheckpointingOptions.CHECKPOINTING_INTERVAL)
            .orElse(CHECKPOINT_INTERVAL)
            .dividedBy(2));
    // An outage fails the job only after a time-out, and is sat out. What fails again at once is
    // given up.
    defaults.set(RestartStrategyOptions.RESTART_STRATEGY, "exponential-delay");
    defaults.set(
        RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_ATTEMPTS, QUICK_RESTARTS);
    defaults.set(
        RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_RESET_BACKOFF_THRESHOLD, QUICK);
    defaults.addAll(Configuration.fromMap(env.getConfiguration().toMap()));
    env.configure(defaults);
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
