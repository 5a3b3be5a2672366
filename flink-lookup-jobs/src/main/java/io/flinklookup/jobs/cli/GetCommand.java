package io.flinklookup.jobs.cli;

import io.flinklookup.core.catalog.BoundTable;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.problem.UnknownNameException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.time.Times;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.definition.TableEntry;
import io.flinklookup.jobs.offline.Answer;
import io.flinklookup.jobs.offline.OpenTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "get",
    description = "Prints the row that a table has for a key, with no cluster.",
    modelTransformer = GetCommand.NegativeKeys.class)
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class GetCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "TABLE", description = "The table.")
  private String name;

  @Parameters(
      index = "1..*",
      paramLabel = "KEY",
      description = "One value for each column of its key.")
  private List<String> parts = new ArrayList<>();

  @Option(
      names = "--at",
      paramLabel = "TIME",
      converter = Converters.Time.class,
      description = "The lookup time, in ISO 8601. Default: the newest data.")
  private long time = Times.NONE;

  @Mixin private TablesOption tables;
  @Mixin private Printer out;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Answer answer = ask();
    out.print(
        answer::writeFields, Stream.ofNullable(answer.row()).map(JsonValue::toString).toList());
    out.note(answer.describe());
    return answer.row() == null ? ExitCode.MISS : ExitCode.DONE;
  }

  private Answer ask() throws IOException, InterruptedException {
    Optional<JobDefinition> job = tables.job();
    Optional<TableEntry> entry = job.flatMap(found -> found.table(name));
    if (entry.isPresent()) {
      Key key = OpenTable.keyOf(entry.get().table(), parts);
      return OpenTable.forKey(entry.get(), key, out::warn).get(key, time);
    }
    BoundTable table =
        tables
            .catalog()
            .orElseThrow(
                () ->
                    new UnknownNameException(
                        "the job has no table "
                            + Wording.quote(name)
                            + Wording.suggest(
                                name,
                                job.orElseThrow().tables().stream()
                                    .map(own -> own.table().name())
                                    .toList())))
            .tables()
            .get(name)
            .bound();
    Key key = OpenTable.keyOf(table.definition(), parts);
    return OpenTable.forKey(table, key).get(key, time);
  }

  /** A key such as -Infinity is no option. */
  static final class NegativeKeys implements CommandLine.IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec spec) {
      spec.parser()
          .unmatchedOptionsArePositionalParams(true)
          .posixClusteredShortOptionsAllowed(false);
      return spec;
    }
  }
}
