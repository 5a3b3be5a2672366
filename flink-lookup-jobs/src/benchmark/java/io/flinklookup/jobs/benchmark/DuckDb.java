package io.flinklookup.jobs.benchmark;

import static io.flinklookup.jobs.benchmark.Folders.quoted;
import static java.util.stream.Collectors.joining;

import io.flinklookup.jobs.benchmark.Scenario.Misses;
import io.flinklookup.jobs.benchmark.Scenario.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** DuckDB on two threads, with declared types, no row order to keep and a file for each thread. */
record DuckDb(Join join) implements Contestant {
  enum Join {
    /** The fastest we know: give each version its end, then hash join on the key. */
    RANGE("DuckDB range join"),
    /** What a user would write first. It sorts the events, which makes it the slower. */
    ASOF("DuckDB ASOF");

    final String title;

    Join(String title) {
      this.title = title;
    }
  }

  /**
   * Two settings stop the planner from misjudging file sizes: without the threshold, ASOF takes
   * many minutes rather than seconds; without the disabled optimizer, it is free to hash the events
   * rather than the table.
   */
  private static final String SCRIPT =
      """
      SET threads = 2;
      SET preserve_insertion_order = false;
      SET asof_loop_join_threshold = 0;
      SET disabled_optimizers = 'build_side_probe_side';
      COPY (WITH enriched AS (
      SELECT events.* EXCLUDE (event_time), %s
      FROM (SELECT *, CAST(%s AS TIMESTAMP) AS event_time FROM %s) events
      %s
      ) %s) TO %s (FORMAT json, PER_THREAD_OUTPUT);
      """;

  @Override
  public String name() {
    return join.title;
  }

  @Override
  public boolean enters(Scenario scenario, int run) {
    // A range join compares an event with every version of its key.
    Join faster = scenario.steps().get(0).table().hasLongHistories() ? Join.ASOF : Join.RANGE;
    return !scenario.readsKafka() && (join == faster || scenario.isMain());
  }

  @Override
  public List<String> prepare(Scenario scenario, Folders folders) throws IOException {
    String script =
        SCRIPT.formatted(
            scenario.steps().stream().map(DuckDb::taken).collect(joining(", ")),
            scenario.events().layout().timePath,
            read(scenario.events(), folders),
            scenario.steps().stream()
                .map(step -> joinClause(step, scenario, folders))
                .collect(joining("\n")),
            scenario.last().sql,
            quoted(folders.output()));
    var file = folders.jobs().resolve(name().replace(' ', '-') + ".sql");
    return Contestant.java(DuckDbProcess.class, Files.writeString(file, script));
  }

  private static String taken(Step step) {
    String pattern =
        step.misses() == Misses.FALL_BACK ? "coalesce(%1$s.%2$s, %3$s) AS %2$s" : "%1$s.%2$s";
    return step.table().columns().stream()
        .map(column -> pattern.formatted(step.table().name(), column.name(), column.fallback()))
        .collect(joining(", "));
  }

  private String joinClause(Step step, Scenario scenario, Folders folders) {
    String pattern =
        switch (join) {
          case ASOF ->
              "ASOF LEFT JOIN %1$s %2$s ON %4$s = %2$s.%3$s AND event_time >= %2$s.valid_from";
          case RANGE ->
              """
              LEFT JOIN (
                SELECT *, lead(valid_from, 1, TIMESTAMP 'infinity')
                  OVER (PARTITION BY %3$s ORDER BY valid_from) AS valid_to
                FROM %1$s
              ) %2$s ON %4$s = %2$s.%3$s
                AND event_time >= %2$s.valid_from AND event_time < %2$s.valid_to\
              """;
        };
    TableFile table = step.table();
    return pattern.formatted(
        read(table, folders), table.name(), table.key(), qualifiedKey(step, scenario));
  }

  /** A key is a field of the event, unless another step took it from a table. */
  private static String qualifiedKey(Step step, Scenario scenario) {
    for (Step other : scenario.steps()) {
      if (other.table().columns().stream()
          .anyMatch(column -> column.name().equals(step.keyPath()))) {
        return other.table().name() + "." + step.keyPath();
      }
    }
    return "events." + step.keyPath();
  }

  private static String read(EventFile events, Folders folders) {
    String path = quoted(events.glob(folders.data()));
    String details = types(events.details());
    return switch (events.layout()) {
      case FLAT, WIDE ->
          readJson(path, "id: 'BIGINT', time: 'STRING', product: 'STRING', " + details);
      case NESTED ->
          readJson(
              path,
              "meta: 'STRUCT(id BIGINT, time STRING)', item: 'STRUCT(product STRING)', " + details);
      // Cells stay text, as in flink-lookup, which also spares DuckDB parsing them.
      case CSV -> "read_csv(" + path + ", header = true, delim = ',', all_varchar = true)";
    };
  }

  private static String read(TableFile table, Folders folders) {
    String types = table.key() + ": 'STRING', valid_from: 'TIMESTAMP', " + types(table.columns());
    return readJson(quoted(table.glob(folders.data())), types);
  }

  private static String readJson(String path, String types) {
    return "read_json(%s, format = 'newline_delimited', columns = {%s})".formatted(path, types);
  }

  private static String types(List<Column> columns) {
    return columns.stream()
        .map(column -> column.name() + ": '" + column.type() + "'")
        .collect(joining(", "));
  }
}
