package io.flinklookup.jobs.run;

import static java.util.Objects.requireNonNull;

import io.flinklookup.connector.sink.ContinuousOutput;
import io.flinklookup.connector.sink.OutputFolders;
import io.flinklookup.connector.sink.StagedOutput;
import io.flinklookup.connector.table.TableCopies;
import io.flinklookup.core.definition.Located;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.read.FilePart;
import io.flinklookup.core.step.Count;
import io.flinklookup.core.yaml.DefinitionException;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.definition.OutputDefinition;
import io.flinklookup.jobs.plan.JobPlan;
import io.flinklookup.jobs.plan.Start;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;

/** One run of a job. Closing it removes whatever a bounded run wrote, unless it succeeded. */
public final class JobRun implements AutoCloseable {
  private final RunOptions options;
  private final boolean continuous;
  private final OutputFolders folders;
  private final Cluster cluster;
  private final Thread onInterrupt = new Thread(this::interrupt, "clean-up");
  private volatile boolean interrupted;

  /**
   * Checks the output folders, and has the cluster start.
   *
   * @throws DefinitionException if the folders, the savepoint or Flink's options cannot be used
   */
  public JobRun(JobDefinition job, RunOptions options) {
    this.options = options;
    this.continuous = job.isContinuous();
    OutputDefinition output = requireNonNull(job.output());
    Configuration config = FlinkOptions.of(job, options.parallelism());
    try {
      Recovery recovery = Recovery.of(output);
      if (options.savepoint() != null) {
        if (!continuous) {
          throw new InputException(
              "--from-savepoint is for a job that watches its input, or reads or writes Kafka; this one runs again from the start");
        }
        config.set(
            StateRecoveryOptions.SAVEPOINT_PATH, recovery.requireResumable(options.savepoint()));
      }
      folders =
          continuous
              ? continuousOutput(output, recovery)
              : new StagedOutput(
                  output.home().value(), Located.values(output.others()), options.overwrite());
      cluster =
          Cluster.open(config, FlinkOptions.parallelism(config), options.terminalColumns() > 0);
      if (continuous) {
        FlinkOptions.checkpoint(cluster.environment(), recovery);
      }
    } catch (InputException e) {
      throw new DefinitionException(e);
    }
    Runtime.getRuntime().addShutdownHook(onInterrupt);
  }

  private OutputFolders continuousOutput(OutputDefinition output, Recovery recovery) {
    boolean resumed = options.savepoint() != null;
    Optional<String> earlier =
        resumed || options.overwrite() ? Optional.empty() : recovery.newest();
    if (earlier.isPresent()) {
      throw new InputException(
          recovery.home(),
          "an earlier run wrote here; carry on with --from-savepoint "
              + earlier.get()
              + ", or pass --overwrite to start afresh");
    }
    return new ContinuousOutput(Located.values(output.folders()), options.overwrite(), resumed);
  }

  public Start start() {
    StreamExecutionEnvironment env = cluster.environment();
    return new Start(
        options.savepoint() != null,
        options.reloadTables(),
        TableCopies.of(env.getConfiguration())
            .filter(unused -> env.getCheckpointConfig().isCheckpointingEnabled())
            .orElse(null),
        false);
  }

  public boolean startedFrom(String savepoint) {
    return savepoint.equals(
        cluster.environment().getConfiguration().get(StateRecoveryOptions.SAVEPOINT_PATH));
  }

  /** Runs the job to its end, and publishes the results; or until it is asked to stop. */
  public RunResult execute(JobPlan plan, PrintWriter err) throws Exception {
    StreamExecutionEnvironment env = cluster.environment();
    int parallelism = FlinkOptions.parallelism(env.getConfiguration());
    List<FilePart> parts =
        plan.input().isLive() ? List.of() : plan.input().files().parts(parallelism);
    FlinkOptions.complete(env, parts.isEmpty() ? parallelism : parts.size());
    new JobGraphs(plan, folders, env).build(parts, options.reloadTables());
    StreamGraph graph = env.getStreamGraph();
    graph.setJobName(plan.job().name());
    CompletableFuture<Void> stop =
        continuous ? options.stopRequests().get() : new CompletableFuture<>();

    folders.begin();
    RunResult result;
    try {
      JobClient job = cluster.submit(graph);
      if (continuous) {
        Recovery.of(plan.output()).remember(job.getJobID(), env.getConfiguration());
      }
      result = new RunningJob(cluster, job, plan, err).await(stop, options.terminalColumns());
    } catch (ExecutionException e) {
      cluster.explain(e);
      throw interrupted
          ? new InputException(
              continuous
                  ? "interrupted; run the job again with no options to see how to carry on"
                  : "interrupted; nothing was written, and earlier results are untouched")
          : e;
    }
    account(result.counts(), err);
    folders.publish();
    return result;
  }

  private void account(Counts counts, PrintWriter err) {
    long accounted =
        counts.get(Count.WRITTEN)
            + counts.get(Count.DROPPED)
            + counts.get(Count.DUPLICATES)
            + counts.get(Count.REJECTED)
            + counts.held()
            - counts.get(Count.ADDED);
    if (accounted == counts.get(Count.READ)) {
      return;
    }
    String gap =
        "%d events were read, and %d are accounted for"
            .formatted(counts.get(Count.READ), accounted);
    if (options.savepoint() == null) {
      throw new IllegalStateException(gap);
    }
    err.println(
        "warning: "
            + gap
            + "; a step that was started afresh loses its counts, and the events that it held");
  }

  private void interrupt() {
    interrupted = true;
    cleanUp();
  }

  private void cleanUp() {
    cluster.close();
    folders.close();
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(onInterrupt);
    } catch (IllegalStateException hookIsRunning) {
      return;
    }
    cleanUp();
  }
}
