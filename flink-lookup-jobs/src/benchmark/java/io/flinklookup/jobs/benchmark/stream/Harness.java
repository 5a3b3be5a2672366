package io.flinklookup.jobs.benchmark.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flinklookup.jobs.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.checkpoint.CheckpointStatsSnapshot;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.FileUtils;

/** Runs a contestant's job on an embedded Flink, with checkpoints. */
final class Harness {
  private static final int CHECKPOINT_SECONDS = 5;

  private final Configuration config;

  Harness(String backend, Path folder) {
    config =
        Jvm.onLoopback(
            Map.of(
                "parallelism.default",
                "" + Workload.PARALLELISM,
                "state.backend.type",
                backend,
                "taskmanager.memory.managed.size",
                "1g",
                "pipeline.object-reuse",
                "true",
                "restart-strategy.type",
                "none",
                "execution.checkpointing.interval",
                "1d",
                "execution.checkpointing.dir",
                folder.toUri().toString(),
                "execution.checkpointing.incremental",
                "true",
                "web.checkpoints.history",
                "1000"));
  }

  StreamExecutionEnvironment environment() {
    return new StreamExecutionEnvironment(config);
  }

  /** Checkpoints start once events flow: one that came while they are gated could never align. */
  CheckpointStatsSnapshot run(
      StreamExecutionEnvironment env, CompletableFuture<Void> eventsFlow, Runnable beforeCheckpoint)
      throws Exception {
    try (var cluster =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(config)
                .setNumSlotsPerTaskManager(Workload.PARALLELISM)
                .build())) {
      cluster.start();
      JobID job = cluster.submitJob(env.getStreamGraph().getJobGraph()).get().getJobID();
      CompletableFuture<JobResult> result = cluster.requestJobResult(job);
      CompletableFuture.anyOf(result, eventsFlow).join();
      for (long wait = 1;
          !result.thenApply(unused -> true).completeOnTimeout(false, wait, TimeUnit.SECONDS).get();
          wait = CHECKPOINT_SECONDS) {
        beforeCheckpoint.run();
        // One is declined if the job ends first; those that completed are counted.
        cluster.triggerCheckpoint(job).exceptionally(declined -> "").join();
      }
      result.get().toJobExecutionResult(Harness.class.getClassLoader());
      return cluster.getArchivedExecutionGraph(job).get().getCheckpointStatsSnapshot();
    }
  }

  /**
   * Runs a main class in a process of its own, with a new folder as its last argument, and returns
   * the words that it prints.
   */
  static String[] launch(Class<?> main, String heap, Path dir, String... arguments)
      throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory(Files.createDirectories(dir), "stream");
    List<String> command =
        Jvm.command(
            List.of(
                "-Xms" + heap,
                "-Xmx" + heap,
                "-XX:+UseParallelGC",
                "-XX:+IgnoreUnrecognizedVMOptions",
                "-XX:+UseTransparentHugePages",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                "-D" + SqlJoins.DATABASE + "=" + System.getProperty(SqlJoins.DATABASE)),
            Jvm.CLASS_PATH,
            main.getName(),
            arguments);
    command.add(folder.toString());
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String[] out =
        new String(process.getInputStream().readAllBytes(), UTF_8).strip().split(" ", -1);
    if (process.waitFor() != 0) {
      throw new IllegalStateException(String.join(" ", arguments) + " failed");
    }
    FileUtils.deleteDirectory(folder.toFile());
    return out;
  }
}
