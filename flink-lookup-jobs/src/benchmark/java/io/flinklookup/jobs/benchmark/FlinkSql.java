package io.flinklookup.jobs.benchmark;

import static io.flinklookup.jobs.benchmark.Folders.quoted;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** Flink SQL's event-time temporal join, on heap state. */
final class FlinkSql implements Contestant {
  static final String NAME = "Flink SQL";

  /**
   * The join prunes versions behind its watermark, so the shuffled table's watermark trails by more
   * than its whole history: only the end of the file moves it. The event's time is read as text so
   * that it is written back unchanged.
   */
  private static final String SCRIPT =
      """
      CREATE TABLE events (
        id BIGINT, `time` STRING, product STRING, %1$s,
        event_time AS CAST(REPLACE(SUBSTRING(`time`, 1, 23), 'T', ' ') AS TIMESTAMP_LTZ(3)),
        WATERMARK FOR event_time AS event_time - INTERVAL '%3$d' SECOND
      ) WITH ('format' = 'json', %4$s);
      CREATE TABLE products (
        product STRING, valid_from TIMESTAMP_LTZ(3), %2$s,
        PRIMARY KEY (product) NOT ENFORCED,
        WATERMARK FOR valid_from AS valid_from - INTERVAL '99' DAY
      ) WITH ('connector' = 'filesystem', 'format' = 'json', 'path' = %5$s,
        'json.timestamp-format.standard' = 'ISO-8601');
      CREATE TABLE enriched (
        id BIGINT, `time` STRING, product STRING, %1$s, %2$s
      ) WITH ('connector' = 'filesystem', 'format' = 'json', 'path' = %6$s);
      INSERT INTO enriched
      SELECT id, `time`, events.product, %7$s, %8$s
      FROM events LEFT JOIN products FOR SYSTEM_TIME AS OF events.event_time
        ON events.product = products.product;
      """;

  @Override
  public String name() {
    return NAME;
  }

  /** On large inputs it takes minutes, and is too far behind for noise to matter. */
  @Override
  public boolean enters(Scenario scenario, int run) {
    return scenario.name().equals(Scenario.TINY)
        || (run == 1 && (scenario.isMain() || scenario.readsKafka()));
  }

  @Override
  public List<String> prepare(Scenario scenario, Folders folders) throws IOException {
    TableFile table = scenario.steps().get(0).table();
    String script =
        SCRIPT.formatted(
            declarations(EventFile.DETAILS),
            declarations(table.columns()),
            EventFile.MAX_DISORDER_SECONDS,
            scenario.readsKafka()
                ? "'connector' = 'kafka', 'topic' = 'events', 'properties.bootstrap.servers' = '%s', 'scan.startup.mode' = 'earliest-offset', 'scan.bounded.mode' = 'latest-offset'"
                    .formatted(folders.brokers())
                : "'connector' = 'filesystem', 'path' = "
                    + quoted(scenario.events().in(folders.data())),
            quoted(table.in(folders.data())),
            quoted(folders.output()),
            names(EventFile.DETAILS),
            names(table.columns()));
    return Contestant.java(
        FlinkSqlProcess.class,
        Files.writeString(folders.jobs().resolve("flink.sql"), script),
        "-XX:InitialRAMPercentage=25",
        "-XX:MaxRAMPercentage=60",
        "-XX:+UseParallelGC",
        "-XX:+IgnoreUnrecognizedVMOptions", // Only Linux knows the next one.
        "-XX:+UseTransparentHugePages",
        "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn");
  }

  private static String declarations(List<Column> columns) {
    return columns.stream()
        .map(column -> column.name() + " " + column.type())
        .collect(joining(", "));
  }

  private static String names(List<Column> columns) {
    return columns.stream().map(Column::name).collect(joining(", "));
  }
}
