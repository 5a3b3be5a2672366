package io.flinklookup.jobs.cli;

import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.yaml.Mistakes;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.jobfile.JobFile;
import io.flinklookup.jobs.plan.JobPlan;
import io.flinklookup.jobs.plan.Planner;
import io.flinklookup.jobs.plan.Start;
import io.flinklookup.jobs.report.JsonReport;
import io.flinklookup.jobs.report.Summary;
import io.flinklookup.jobs.run.JobRun;
import io.flinklookup.jobs.run.Recovery;
import io.flinklookup.jobs.run.RunOptions;
import io.flinklookup.jobs.run.RunResult;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(name = "run", description = "Runs a job, and prints a summary.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class RunCommand implements Callable<Integer> {
  private static final int MAX_PARALLELISM = 1 << 15;

  @Spec private CommandSpec spec;
  @ParentCommand private Main main;

  @Parameters(paramLabel = "JOB", description = "The job file.")
  private Path file;

  @Option(
      names = {"-p", "--parallelism"},
      paramLabel = "N",
      description = "The number of subtasks. Default: one for each processor.")
  private @Nullable Integer parallelism;

  @Option(
      names = "--overwrite",
      description =
          "Replace earlier results: once a bounded run has succeeded, or as a continuous one starts.")
  private boolean overwrite;

  @Option(
      names = "--from-savepoint",
      paramLabel = "PATH",
      description = "Carry on from this savepoint or checkpoint.")
  private @Nullable String savepoint;

  @Option(
      names = "--reload-tables",
      description = "With --from-savepoint: take the loaded tables as they now are.")
  private boolean reloadTables;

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
      Planner.plan(job, mistakes, Start.CHECK).close();
    }
    // The launcher knows whether standard error is a terminal; Java does not.
    var options =
        new RunOptions(
            parallelism,
            overwrite,
            savepoint,
            reloadTables,
            Integer.getInteger("flink-lookup.columns", 0),
            main.stopRequests);
    PrintWriter err = spec.commandLine().getErr();
    try (var run = new JobRun(job, options);
        JobPlan plan = Planner.plan(job, mistakes, run.start())) {
      ReportFile report = reportFile == null ? null : new ReportFile(reportFile, file, plan);
      plan.warnings().forEach(warning -> err.println("warning: " + warning));
      if (savepoint != null && !reloadTables && !plan.tables().isEmpty()) {
        err.println("loaded tables stay as the job had them; --reload-tables takes them anew");
      }
      RunResult result = execute(run, plan, err);
      Duration took = Duration.ofNanos(System.nanoTime() - start);
      Summary.print(plan, result.counts(), took, err);
      if (result.savepoint() != null) {
        err.println(howToResume(result.savepoint()));
      }
      String facts = JsonReport.ofRun(plan, result, took);
      if (json) {
        spec.commandLine().getOut().println(facts);
      }
      if (report != null) {
        report.write(facts);
      }
      return result.counts().hasErrors() ? ExitCode.DONE_WITH_ERRORS : ExitCode.DONE;
    }
  }

  private RunResult execute(JobRun run, JobPlan plan, PrintWriter err) throws Exception {
    try {
      return run.execute(plan, err);
    } catch (ExecutionException e) {
      // The command that was just refused is no advice.
      boolean refused =
          ExceptionUtils.findSerializedThrowable(
                  e, InputException.class, getClass().getClassLoader())
              .isPresent();
      if (plan.job().isContinuous()) {
        Recovery.of(plan.output())
            .newest()
            .filter(newest -> !(refused && run.startedFrom(newest)))
            .ifPresent(checkpoint -> err.println(howToResume(checkpoint)));
      }
      throw e;
    }
  }

  private String howToResume(String from) {
    return "to carry on: flink-lookup run "
        + shellWord(file.toString())
        + " --from-savepoint "
        + shellWord(Summary.shown(from.replaceFirst("^file:", "")));
  }

  private static String shellWord(String text) {
    return text.matches("[\\w./:-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  private void checkOptions() {
    if (savepoint != null && overwrite) {
      throw new ParameterException(
          spec.commandLine(),
          "a run that carries on keeps its results, so --overwrite does not go with --from-savepoint");
    }
    if (savepoint == null && reloadTables) {
      throw new ParameterException(spec.commandLine(), "--reload-tables needs --from-savepoint");
    }
    if (parallelism != null && (parallelism < 1 || parallelism > MAX_PARALLELISM)) {
      throw new ParameterException(
          spec.commandLine(), "--parallelism must be from 1 to " + MAX_PARALLELISM);
    }
  }
}
