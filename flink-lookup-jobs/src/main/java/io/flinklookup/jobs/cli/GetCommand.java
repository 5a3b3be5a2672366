package io.flinklookup.jobs.cli;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.resolver.Direction;
import io.flinklookup.core.resolver.LookupOptions;
import io.flinklookup.core.resolver.Route;
import io.flinklookup.core.time.Times;
import io.flinklookup.core.trace.Trace;
import io.flinklookup.core.yaml.DefinitionException;
import io.flinklookup.jobs.offline.Answer;
import io.flinklookup.jobs.offline.OpenTables;
import io.flinklookup.jobs.offline.TypedKey;
import java.util.ArrayList;
import java.util.List;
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
  @Parameters(
      index = "0",
      paramLabel = "TABLE",
      description = "A table, a chain such as a/b, or a list such as a,b.")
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

  @Option(
      names = "--max-age",
      paramLabel = "DURATION",
      converter = Converters.Span.class,
      description = "With --at: the greatest distance to the row's effective time.")
  private long maxAge = LookupOptions.ANY_AGE;

  @Option(
      names = "--direction",
      paramLabel = "WAY",
      converter = Converters.Way.class,
      description = "With --at: backward (default), forward or nearest.")
  private Direction direction = Direction.BACKWARD;

  @Option(names = "--each", description = "Look up each element of a KEY that is a JSON array.")
  private boolean each;

  @Option(names = "--bits", description = "Look up each set position of KEY, a bitmap.")
  private boolean bits;

  @Option(names = "--trace", description = "Show how the lookup went, and what would mend a miss.")
  private boolean trace;

  @Mixin private TablesOption tables;
  @Mixin private Printer out;

  @Override
  public Integer call() {
    if (time == Times.NONE
        && (maxAge != LookupOptions.ANY_AGE || direction != Direction.BACKWARD)) {
      throw new DefinitionException("--max-age and --direction need --at");
    }
    try (var open = new OpenTables(tables.choice()::table, trace, out::warn)) {
      return ask(open);
    }
  }

  private int ask(OpenTables open) {
    Route route = open.route(Route.names(Stream.of(name.split(",", -1))));
    Key key =
        bits && parts.size() == 1
            ? Key.of(parts.get(0))
            : TypedKey.of(open.entry(route.first().table()).table(), parts, each);
    Answer answer =
        Answer.of(
            open,
            route,
            key,
            time,
            new LookupOptions(LookupOptions.DEFAULT.time(), maxAge, true, direction, bits));
    Trace how = trace ? answer.trace(open) : null;
    out.print(
        json -> {
          answer.writeFields(json);
          if (how != null) {
            json.writeFieldName("trace");
            how.write(json);
          }
        },
        answer.isHit() ? List.of(answer.row().toString()) : List.of());
    (how == null ? answer.describe() : how.lines()).forEach(out::note);
    return answer.isHit()
        ? ExitCode.DONE
        : answer.found().outcome().isError() ? ExitCode.FAILED : ExitCode.MISS;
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
