package io.flinklookup.jobs.run;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.StreamSupport;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.HeartbeatManagerOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.SecurityOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.executiongraph.AccessExecutionGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.minicluster.MiniClusterJobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;

/** Flink inside this process, on loopback. It starts in the background, while tables load. */
final class EmbeddedCluster implements Cluster {
  private static final String LOOPBACK = "127.0.0.1";

  private final StreamExecutionEnvironment environment;
  private final CompletableFuture<MiniCluster> started;

  /** Pass {@code watched} if somebody follows the counts, which travel with the heartbeats. */
  EmbeddedCluster(Configuration options, int slots, boolean watched) {
    var config = new Configuration();
    List.of(
            JobManagerOptions.ADDRESS,
            JobManagerOptions.BIND_HOST,
            TaskManagerOptions.HOST,
            TaskManagerOptions.BIND_HOST,
            RestOptions.ADDRESS,
            RestOptions.BIND_ADDRESS)
        .forEach(option -> config.set(option, LOOPBACK));
    config.set(RestOptions.BIND_PORT, "0");
    config.set(SecurityOptions.DELEGATION_TOKENS_ENABLED, false);
    config.set(TaskManagerOptions.NUM_TASK_SLOTS, slots);
    // Taken only as RocksDB, or the sorting of BATCH mode, uses it.
    config.set(TaskManagerOptions.MANAGED_MEMORY_SIZE, MemorySize.ofMebiBytes(1024));
    // Nothing here can lose contact, but a long pause or a sleeping laptop would look like it.
    config.set(HeartbeatManagerOptions.HEARTBEAT_TIMEOUT, Duration.ofDays(30));
    if (watched) {
      config.set(HeartbeatManagerOptions.HEARTBEAT_INTERVAL, Duration.ofMillis(250));
    }
    config.addAll(options);
    environment = new StreamExecutionEnvironment(config);
    started =
        CompletableFuture.supplyAsync(
            () -> start(config), task -> new Thread(task, "start-flink").start());
  }

  private static MiniCluster start(Configuration config) {
    var cluster =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(config)
                .setNumTaskManagers(1)
                .setNumSlotsPerTaskManager(config.get(TaskManagerOptions.NUM_TASK_SLOTS))
                .build());
    try {
      cluster.start();
      return cluster;
    } catch (Exception e) {
      throw new CompletionException(e);
    }
  }

  @Override
  public StreamExecutionEnvironment environment() {
    return environment;
  }

  @Override
  public JobClient submit(StreamGraph job) throws Exception {
    MiniCluster cluster = started.get();
    JobID id = cluster.submitJob(job.getJobGraph()).get().getJobID();
    return new MiniClusterJobClient(
        id,
        cluster,
        getClass().getClassLoader(),
        MiniClusterJobClient.JobFinalizationBehavior.NOTHING);
  }

  @Override
  public Optional<String> lastFailure(JobClient job) {
    AccessExecutionGraph graph = started.join().getExecutionGraph(job.getJobID()).join();
    return StreamSupport.stream(graph.getAllExecutionVertices().spliterator(), false)
        .flatMap(task -> task.getFailureInfo().stream())
        .findFirst()
        .or(() -> Optional.ofNullable(graph.getFailureInfo()))
        .map(
            failure ->
                String.valueOf(ExceptionUtils.getRootCause(failure.getException()).getMessage()));
  }

  @Override
  public void close() {
    // A cluster that did not start has been reported by `submit`, and the job's fate is settled.
    started.thenCompose(MiniCluster::closeAsync).exceptionally(ignored -> null).join();
  }
}
