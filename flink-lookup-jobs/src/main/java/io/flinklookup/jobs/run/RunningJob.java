package io.flinklookup.jobs.run;

import io.flinklookup.core.problem.InputException;
import io.flinklookup.jobs.plan.JobPlan;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.jspecify.annotations.Nullable;

/** Follows a submitted job until it ends, and stops it with a savepoint when asked to. */
final class RunningJob {
  private static final long POLL_MILLIS = 250;

  /** Flink refuses a savepoint while tasks start or restart. */
  private static final Duration STOP_PATIENCE = Duration.ofSeconds(30);

  private final Cluster cluster;
  private final JobClient job;
  private final JobPlan plan;
  private final PrintWriter err;
  private final CompletableFuture<JobExecutionResult> result;
  private boolean announced;
  private boolean restarting;

  RunningJob(Cluster cluster, JobClient job, JobPlan plan, PrintWriter err) {
    this.cluster = cluster;
    this.job = job;
    this.plan = plan;
    this.err = err;
    this.result = job.getJobExecutionResult();
  }

  RunResult await(CompletableFuture<Void> stop, int terminalColumns)
      throws ExecutionException, InterruptedException {

    try (var progress = new Progress(plan, terminalColumns, err)) {
      while (!isDoneSoon(CompletableFuture.anyOf(result, stop))) {
        progress.show(new Counts(job.getAccumulators().exceptionally(ended -> Map.of()).get()));
        noteStatus(progress);
      }
    }
    String savepoint = result.isDone() ? null : stop();
    return new RunResult(new Counts(result.get().getAllAccumulatorResults()), savepoint);
  }

  private void noteStatus(Progress progress) throws ExecutionException, InterruptedException {
    boolean before = restarting;
    JobStatus status = job.getJobStatus().exceptionally(ended -> JobStatus.FINISHED).get();
    if (status == JobStatus.RUNNING && !announced && plan.input().isLive()) {
      announced = true;
      progress.note(plan.job().name() + " is running; Ctrl-C stops it with a savepoint");
    }
    restarting = status == JobStatus.RESTARTING;
    if (restarting && !before) {
      progress.note(
          "warning: the job failed, and goes back to its last checkpoint"
              + cluster.lastFailure(job).map(cause -> ": " + cause).orElse(""));
    }
  }

  /** Null if the job ended by itself first. */
  private @Nullable String stop() throws ExecutionException, InterruptedException {
    err.println("stopping with a savepoint; Ctrl-C again leaves at once");
    String folder =
        cluster.environment().getConfiguration().get(CheckpointingOptions.SAVEPOINT_DIRECTORY);
    Instant deadline = Instant.now().plus(STOP_PATIENCE);
    while (true) {
      try {
        return job.stopWithSavepoint(false, folder, SavepointFormatType.CANONICAL).get();
      } catch (ExecutionException e) {
        if (isDoneSoon(result)) {
          return null;
        }
        if (Instant.now().isAfter(deadline)) {
          throw new ExecutionException(
              new InputException(
                  "no savepoint could be taken, as when a source, a sink or the savepoints' folder cannot be reached ("
                      + ExceptionUtils.getRootCause(e).getMessage()
                      + "); nothing that the job committed is lost"));
        }
      }
    }
  }

  private static boolean isDoneSoon(CompletableFuture<?> future)
      throws ExecutionException, InterruptedException {
    return future
        .thenApply(unused -> true)
        .completeOnTimeout(false, POLL_MILLIS, TimeUnit.MILLISECONDS)
        .get();
  }
}
