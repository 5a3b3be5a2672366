package io.flinklookup.jobs.cli;

import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.core.catalog.CatalogTable;
import io.flinklookup.core.catalog.TableDiff;
import io.flinklookup.core.definition.ResourceName;
import io.flinklookup.core.yaml.DefinitionException;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.offline.JobDiff;
import io.flinklookup.jobs.report.DiffReport;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    description = "Shows what another version would change, before it is bound.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class DiffCommand implements Callable<Integer> {
  @Parameters(paramLabel = "NAME", description = "The table.")
  private String name;

  @Option(
      names = "--from",
      paramLabel = "V",
      converter = Converters.VersionNumber.class,
      description = "The version to start from. Default: the bound one.")
  private @Nullable Integer from;

  @Option(
      names = "--to",
      paramLabel = "V",
      converter = Converters.VersionNumber.class,
      description = "The version to try. Default: the latest.")
  private int to = ResourceName.LATEST;

  @Option(
      names = "--limit",
      paramLabel = "N",
      converter = Converters.Limit.class,
      description = "How many examples of each kind to show. Default: 5.")
  private int limit = 5;

  @Mixin private TablesOption tables;
  @Mixin private Printer out;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Optional<JobDefinition> job = tables.job();
    CatalogTable table =
        tables
            .catalog()
            .orElseThrow(() -> new DefinitionException("the job has no `catalog`"))
            .tables()
            .get(name);
    TableDiff keys =
        TableDiff.of(
            table,
            from == null ? table.binding().version() : from,
            to,
            limit,
            SharedTables.budget());
    JobDiff events =
        job.isEmpty()
            ? null
            : JobDiff.of(job.get(), table, keys.from(), keys.to(), limit, out::warn);
    var report = new DiffReport(name, keys, events);
    out.print(report::writeFields, report.lines());
    return ExitCode.DONE;
  }
}
