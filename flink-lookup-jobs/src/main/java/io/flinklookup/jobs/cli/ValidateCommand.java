package io.flinklookup.jobs.cli;

import io.flinklookup.connector.source.EventFiles;
import io.flinklookup.connector.table.CatalogContent;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.yaml.DefinitionException;
import io.flinklookup.core.yaml.Mistakes;
import io.flinklookup.jobs.jobfile.JobFile;
import io.flinklookup.jobs.plan.JobPlan;
import io.flinklookup.jobs.plan.Planner;
import io.flinklookup.jobs.plan.Start;
import io.flinklookup.jobs.report.Caveats;
import io.flinklookup.jobs.report.JsonReport;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "validate",
    description = "Checks a job file, its tables and its input's headers, and writes nothing.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class ValidateCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "JOB", description = "The job file.")
  private Path file;

  @Option(names = "--json", description = "Print the findings as JSON.")
  private boolean json;

  @Override
  public Integer call() {
    PrintWriter out = spec.commandLine().getOut();
    var mistakes = new Mistakes();
    try (JobPlan plan =
        Planner.plan(JobFile.read(file, System.getenv(), mistakes), mistakes, Start.CHECK)) {
      plan.warnings()
          .forEach(warning -> spec.commandLine().getErr().println("warning: " + warning));
      out.println(json ? JsonReport.ofValid(plan) : describe(plan));
      return ExitCode.DONE;
    } catch (DefinitionException | InputException e) {
      if (json) {
        out.println(JsonReport.ofInvalid(Failures.messages(e)));
      }
      throw e;
    }
  }

  private String describe(JobPlan plan) {
    List<String> lines = new ArrayList<>(List.of(file + " is valid"));
    EventFiles files = plan.input().files();
    lines.add(
        "  input: "
            + (plan.input().topic() != null
                ? plan.input().topic()
                : "%s, %s%s"
                    .formatted(
                        Wording.count(files.files().size(), "file"),
                        Wording.count(files.bytes(), "byte"),
                        files.watch() == null ? "" : ", watched")));
    plan.job().tables().stream()
        .filter(table -> table.live() != null)
        .forEach(
            table ->
                lines.add(
                    "  table %s: live, from %s"
                        .formatted(table.table().name(), table.source().label())));
    plan.tables()
        .forEach(
            (name, table) ->
                lines.add(
                    "  table %s: %s, %s, %s%s"
                        .formatted(
                            name,
                            Wording.count(table.report().rows(), "row"),
                            Wording.count(table.report().keys(), "key"),
                            Wording.count(table.report().duplicates(), "duplicate"),
                            table.pinned().content() instanceof CatalogContent stored
                                ? ", from " + stored.table().binding()
                                : "")));
    plan.steps().forEach(step -> lines.add("  step: " + step.name()));
    Caveats.of(plan).forEach(caveat -> lines.add("  may differ on replay: " + caveat));
    return String.join("\n", lines);
  }
}
