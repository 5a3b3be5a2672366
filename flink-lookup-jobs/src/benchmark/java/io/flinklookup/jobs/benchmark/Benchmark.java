package io.flinklookup.jobs.benchmark;

import io.flinklookup.jobs.benchmark.stream.DedupBenchmark;
import io.flinklookup.jobs.benchmark.stream.JdbcBenchmark;
import io.flinklookup.jobs.benchmark.stream.StreamBenchmark;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command line. The {@code benchmark} script names the repository in a system property. */
@Command(
    name = "benchmark",
    description = "Times flink-lookup against its peers, and checks that their outputs agree.",
    showDefaultValues = true,
    sortOptions = false)
public final class Benchmark implements Callable<Integer> {
  private final Path repository = Path.of(System.getProperty("repository", "")).toAbsolutePath();

  @Spec CommandSpec spec;

  @Option(names = "--events", paramLabel = "N", description = "Events in each scenario but tiny.")
  int events = 20_000_000;

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Runs of each contestant. Flink SQL runs large inputs once.")
  int runs = 3;

  @Option(names = "--dir", paramLabel = "DIR", description = "Holds the data, jobs and logs.")
  Path dir = repository.resolve("flink-lookup-jobs/target/benchmark");

  @Option(
      names = "--peers",
      paramLabel = "PEER",
      split = ",",
      description = "duckdb, flink-sql or none.")
  List<String> peers = List.of("duckdb", "flink-sql");

  @Option(
      names = "--shapes",
      description = "Times other shapes of data: alone, or with --streams, --sql or --catalog.")
  boolean shapes;

  @Option(names = "--scaling", description = "Measures load time and memory, with no peers.")
  boolean scaling;

  @Option(names = "--streams", description = "Times the DataStream API beside Flink SQL.")
  boolean streams;

  @Option(
      names = "--sql",
      description = "Times the SQL functions and the lookup join beside Flink's own joins.")
  boolean sql;

  @Option(
      names = "--matches",
      paramLabel = "FILE",
      description = "Times networks, on this gzipped CSV of cidr,asn.")
  Path prefixes;

  @Option(
      names = "--jdbc",
      description = "Times lookups in PostgreSQL beside Flink's JDBC lookup join.")
  boolean jdbc;

  @Option(names = "--patterns", description = "Times a lookup among few and among many patterns.")
  boolean patterns;

  @Option(names = "--dedup", description = "Times deduplication beside its peers.")
  boolean dedup;

  @Option(
      names = "--catalog",
      description = "Times get and a job's start, on a catalog and on files.")
  boolean catalog;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  @Parameters(
      paramLabel = "SCENARIO",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description = "The names of the scenarios to run, as in docs/performance.md. Default: all.")
  List<String> scenarioNames = List.of();

  public static void main(String[] args) {
    System.exit(new CommandLine(new Benchmark()).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    if (events < 1 || runs < 1) {
      throw wrongCall("--events and --runs must be at least 1.");
    }
    if (shapes && (streams || sql)) {
      new StreamBenchmark(dir.toAbsolutePath(), runs).printShapes(events, sql, scenarioNames);
      return 0;
    }
    if (streams) {
      new StreamBenchmark(dir.toAbsolutePath(), runs).print(events);
      return 0;
    }
    if (sql) {
      new StreamBenchmark(dir.toAbsolutePath(), runs).printSql(events);
      return 0;
    }
    if (prefixes != null) {
      new MatchTimes(product(), dir.toAbsolutePath(), prefixes.toAbsolutePath(), runs)
          .print(events);
      return 0;
    }
    if (jdbc) {
      new JdbcBenchmark(dir.toAbsolutePath(), runs).print(events);
      return 0;
    }
    if (patterns) {
      new MatchTimes(product(), dir.toAbsolutePath(), dir, runs).printPatterns();
      return 0;
    }
    if (dedup) {
      new DedupBenchmark(dir.toAbsolutePath(), runs).print(events);
      return 0;
    }
    if (catalog) {
      new CatalogTimes(product(), dir.toAbsolutePath(), runs).print(shapes);
      return 0;
    }
    if (scaling) {
      new Scaling(product(), dir.toAbsolutePath()).print(events);
      return 0;
    }
    List<Contestant> contestants = contestants();
    var report = new Report();
    int exitCode = 0;
    for (Scenario scenario : scenarios()) {
      var race = new Race(scenario, Folders.create(dir.toAbsolutePath(), scenario));
      try {
        report.add(scenario, race.run(contestants, runs));
      } catch (Race.Failure failure) {
        // The other scenarios' figures still stand, and took too long to throw away.
        System.err.println(scenario.name() + " FAILED: " + failure.getMessage());
        exitCode = 1;
      }
    }
    System.out.print(report.markdown());
    return exitCode;
  }

  private FlinkLookup product() {
    return new FlinkLookup(repository.resolve("flink-lookup"));
  }

  private List<Contestant> contestants() {
    var contestants = new ArrayList<Contestant>();
    contestants.add(product());
    for (String peer : peers) {
      switch (peer) {
        case "duckdb" ->
            contestants.addAll(
                List.of(new DuckDb(DuckDb.Join.RANGE), new DuckDb(DuckDb.Join.ASOF)));
        case "flink-sql" -> contestants.add(new FlinkSql());
        case "none" -> {}
        default -> throw wrongCall("Unknown peer '" + peer + "'.");
      }
    }
    return contestants;
  }

  private List<Scenario> scenarios() {
    return scenarioNames.isEmpty()
        ? (shapes ? Scenario.shapes(events) : Scenario.all(events))
        : scenarioNames.stream().map(this::scenario).toList();
  }

  private Scenario scenario(String name) {
    return Stream.concat(Scenario.all(events).stream(), Scenario.shapes(events).stream())
        .filter(scenario -> scenario.name().equals(name))
        .findFirst()
        .orElseThrow(() -> wrongCall("Unknown scenario '" + name + "'."));
  }

  private ParameterException wrongCall(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
