package io.flinklookup.jobs.run;

import static java.util.Objects.requireNonNull;

import io.flinklookup.connector.sink.StagedOutput;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.read.FilePart;
import io.flinklookup.core.step.Count;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.definition.Located;
import io.flinklookup.jobs.definition.OutputDefinition;
import io.flinklookup.jobs.plan.JobPlan;
import io.flinklookup.jobs.yaml.JobFileException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;

/** One run of a job. Closing it removes whatever it wrote, unless it succeeded. */
public final class JobRun implements AutoCloseable {
  private static final long POLL_MILLIS = 250;

  private final RunOptions options;
  private final StagedOutput staged;
  private final Cluster cluster;
  private final Thread onInterrupt = new Thread(this::interrupt, "clean-up");
  private volatile boolean interrupted;

  /**
   * Checks the output folders, and has the cluster start.
   *
   * @throws JobFileException if the folders or Flink's options cannot be used
   */
  public JobRun(JobDefinition job, RunOptions options) {
    this.options = options;
    OutputDefinition output = requireNonNull(job.output());
    try {
      staged =
          new StagedOutput(
              output.results().value(), Located.values(output.others()), options.overwrite());
    } catch (InputException e) {
      throw new JobFileException(e);
    }
    Configuration config = FlinkOptions.of(job.flink(), options.parallelism());
    cluster = Cluster.open(config, FlinkOptions.parallelism(config), options.terminalColumns() > 0);
    Runtime.getRuntime().addShutdownHook(onInterrupt);
  }

  /** Runs the job to its end, and publishes the results. */
  public Counts execute(JobPlan plan) throws Exception {
    StreamExecutionEnvironment env = cluster.environment();
    List<FilePart> parts = plan.input().parts(FlinkOptions.parallelism(env.getConfiguration()));
    FlinkOptions.complete(env, parts.size());
    JobGraphs.build(plan, parts, staged, env);
    StreamGraph graph = env.getStreamGraph();
    graph.setJobName(plan.job().name());
    staged.begin();
    Counts counts;
    try {
      counts = new Counts(await(cluster.submit(graph), plan).getAllAccumulatorResults());
    } catch (ExecutionException e) {
      throw interrupted
          ? new InputException(
              "interrupted; nothing was written, and earlier results are untouched")
          : e;
    }
    long accounted =
        counts.get(Count.WRITTEN) + counts.get(Count.DROPPED) + counts.get(Count.REJECTED);
    if (accounted != counts.get(Count.READ)) {
      throw new IllegalStateException(
          "%d events were read, and %d are accounted for"
              .formatted(counts.get(Count.READ), accounted));
    }
    staged.publish();
    return counts;
  }

  private JobExecutionResult await(JobClient job, JobPlan plan)
      throws ExecutionException, InterruptedException {
    CompletableFuture<JobExecutionResult> result = job.getJobExecutionResult();
    if (options.terminalColumns() > 0) {
      try (var progress = new Progress(plan.input().bytes(), options.terminalColumns())) {
        while (!endsSoon(result)) {
          progress.show(new Counts(job.getAccumulators().exceptionally(ended -> Map.of()).get()));
        }
      }
    }
    return result.get();
  }

  private static boolean endsSoon(CompletableFuture<?> result)
      throws ExecutionException, InterruptedException {
    return result
        .thenApply(unused -> true)
        .completeOnTimeout(false, POLL_MILLIS, TimeUnit.MILLISECONDS)
        .get();
  }

  private void interrupt() {
    interrupted = true;
    cleanUp();
  }

  private void cleanUp() {
    cluster.close();
    staged.close();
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
