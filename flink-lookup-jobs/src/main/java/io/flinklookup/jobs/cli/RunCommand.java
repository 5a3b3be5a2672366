package io.flinklookup.jobs.cli;

import io.flinklookup.core.step.Count;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.jobfile.JobFile;
import io.flinklookup.jobs.plan.JobPlan;
import io.flinklookup.jobs.plan.Planner;
import io.flinklookup.jobs.report.JsonReport;
import io.flinklookup.jobs.report.Summary;
import io.flinklookup.jobs.run.Counts;
import io.flinklookup.jobs.run.JobRun;
import io.flinklookup.jobs.run.RunOptions;
import io.flinklookup.jobs.yaml.Mistakes;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "run", description = "Runs a job, and prints a summary.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class RunCommand implements Callable<Integer> {
  private static final int MAX_PARALLELISM = 1 << 15;

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "JOB", description = "The job file.")
  private Path file;

  @Option(
      names = {"-p", "--parallelism"},
      paramLabel = "N",
      description = "The number of subtasks. Default: one for each processor.")
  private @Nullable Integer parallelism;

  @Option(
      names = "--overwrite",
      description = "Replace earlier results, once this run has succeeded.")
  private boolean overwrite;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write the counts to this file, as JSON.")
  private @Nullable Path reportFile;

  @Option(names = "--json", description = "Print the counts to standard output, as JSON.")
  private boolean json;

  @Override
  public Integer call() throws Exception {
    long start = System.nanoTime();
    checkOptions();
    var mistakes = new Mistakes();
    JobDefinition job = JobFile.read(file, System.getenv(), mistakes);
    if (mistakes.count() > 0) {
      // This throws, with whatever the job's files add to the mistakes.
      Planner.plan(job, mistakes).close();
    }
    // The launcher knows whether standard error is a terminal; Java does not.
    var options =
        new RunOptions(parallelism, overwrite, Integer.getInteger("flink-lookup.columns", 0));
    PrintWriter err = spec.commandLine().getErr();
    try (var run = new JobRun(job, options);
        JobPlan plan = Planner.plan(job, mistakes)) {
      ReportFile report = reportFile == null ? null : new ReportFile(reportFile, file, plan);
      plan.warnings().forEach(warning -> err.println("warning: " + warning));
      Counts counts = run.execute(plan);
      Duration took = Duration.ofNanos(System.nanoTime() - start);
      Summary.print(plan, counts, took, err);
      String facts = JsonReport.ofRun(plan, counts, took);
      if (json) {
        spec.commandLine().getOut().println(facts);
      }
      if (report != null) {
        report.write(facts);
      }
      return counts.get(Count.ERRORS) > 0 ? ExitCode.DONE_WITH_ERRORS : ExitCode.DONE;
    }
  }

  private void checkOptions() {
    if (parallelism != null && (parallelism < 1 || parallelism > MAX_PARALLELISM)) {
      throw new ParameterException(
          spec.commandLine(), "--parallelism must be from 1 to " + MAX_PARALLELISM);
    }
  }
}
