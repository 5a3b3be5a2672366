package io.flinklookup.jobs.jdbc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.flinklookup.connector.datastream.FileTable;
import io.flinklookup.connector.datastream.Lookup;
import io.flinklookup.connector.datastream.LookupTable;
import io.flinklookup.connector.jdbc.Database;
import io.flinklookup.connector.jdbc.DatabaseContent;
import io.flinklookup.connector.jdbc.Fetcher;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.model.NaiveTable;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.table.History;
import io.flinklookup.core.yaml.Mistakes;
import io.flinklookup.jobs.Jvm;
import io.flinklookup.jobs.cli.Workspace;
import io.flinklookup.jobs.definition.SourceDefinition;
import io.flinklookup.jobs.definition.TableEntry;
import io.flinklookup.jobs.jobfile.JobFile;
import io.flinklookup.jobs.sql.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.Metric;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** All three cache modes give the same answers, on H2 and on PostgreSQL. */
final class JdbcIT {
  private static final List<String> MODES = List.of("on-start", "on-demand", "none");
  private static final int SPAN = 40;
  private static Postgres postgres;

  private Workspace work;
  private String url;

  @BeforeEach
  void open(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  @AfterAll
  static void stop() throws IOException {
    if (postgres != null) {
      postgres.close();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "h2, CHANGES, 1",
    "h2, SNAPSHOTS, 2",
    "postgres, CHANGES, 3",
    "postgres, SNAPSHOTS, 4"
  })
  void everyModeAndInterfaceAgreesWithTheModel(String server, History history, long seed)
      throws Exception {
    var random = new Random(seed);
    List<NaiveTable.Line> lines =
        IntStream.range(0, 100)
            .mapToObj(i -> NaiveTable.randomLine(random, history, 8, SPAN, "" + i))
            .toList();
    var model = new NaiveTable(history, lines, false);
    create(
        server,
        "id INT PRIMARY KEY, k VARCHAR(9), t BIGINT, ends BIGINT, op VARCHAR(1), v VARCHAR(9)",
        IntStream.range(0, 100)
            .map(i -> 99 - i)
            .mapToObj(lines::get)
            .map(
                line ->
                    "(%s, '%s', %d, %s, '%s', '%1$s')"
                        .formatted(
                            line.source(),
                            line.key(),
                            line.effective(),
                            line.until(),
                            line.deleted() ? "D" : ""))
            .collect(joining(",")));
    List<List<String>> probes =
        IntStream.range(0, 450).mapToObj(i -> List.of("k" + i % 9, "" + (i / 9 - 5))).toList();
    List<String> expected =
        probes.stream()
            .map(
                probe ->
                    probe
                        + " "
                        + model.answer(probe.get(0), Long.parseLong(probe.get(1)) - 2, 9L, true))
            .toList();
    work.file(
        "e.csv",
        probes.stream().map(probe -> String.join(",", probe)).collect(joining("\n", "k,t\n", "")));
    boolean changes = history == History.CHANGES;
    String rules =
        "duplicates: last, effective: {field: t, format: epoch-seconds}, history: "
            + Wording.label(history)
            + (changes
                ? ", until: {field: ends, format: epoch-seconds}, deleted: {field: op, equals: D}"
                : "");

    for (String mode : MODES) {
      work.run(
              job(
                  mode,
                  rules,
                  "{path: e.csv, time: {field: t, format: epoch-seconds}}",
                  "take: [v], offset: -2s, max-age: 9s, explain: why}, lookup: {table: t, key: k, take: [{column: v, as: newest}], full-history: true, warn: false"),
              "--overwrite")
          .succeeded();
      assertThat(work.records("out"))
          .as(mode)
          .allMatch(
              event ->
                  model
                      .answer(event.get("k").asText(), model.newest(), null, true)
                      .replaceFirst("^hit |^[a-z-]+$", "")
                      .equals(event.path("newest").asText()))
          .extracting(
              event ->
                  (List.of(event.get("k").asText(), event.get("t").asText())
                          + " "
                          + event.at("/why/outcome").asText()
                          + " "
                          + event.path("v").asText())
                      .strip())
          .isEqualTo(expected);
    }

    Session sql = Session.open(work.folder(), changes ? "streaming" : "batch");
    String table =
        "CREATE TEMPORARY TABLE `%s` (k STRING, v STRING, as_of TIMESTAMP_LTZ(3)) WITH ('connector' = 'lookup', 'jdbc.url' = '"
            + url
            + "', 'jdbc.user' = '"
            + Postgres.USER
            + "', 'jdbc.password' = '"
            + Postgres.PASSWORD
            + "', 'jdbc.table' = 'rows_of', 'jdbc.cache' = '%1$s', 'key' = 'k', 'effective' = 't', 'effective.format' = 'epoch-seconds', 'offset' = '-2s', 'max-age' = '9s', 'history' = '"
            + Wording.label(history)
            + "'"
            + (changes
                ? ", 'until' = 'ends', 'until.format' = 'epoch-seconds', 'deleted.field' = 'op', 'deleted.equals' = 'D')"
                : ")");
    MODES.forEach(mode -> sql.run(table.formatted(mode)));
    sql.run(
        "CREATE TEMPORARY TABLE e (k STRING, t BIGINT, ts AS TO_TIMESTAMP_LTZ(t * 1000, 3), p AS PROCTIME()) WITH ('connector' = 'filesystem', 'path' = '/data/e.csv', 'format' = 'csv', 'csv.ignore-parse-errors' = 'true')");
    String join =
        MODES.stream()
            .map(
                mode ->
                    " JOIN `M` FOR SYSTEM_TIME AS OF e.p ON `M`.k = e.k AND `M`.as_of = e.ts"
                        .replace("M`", mode + "`"))
            .collect(
                joining("", "SELECT e.k, e.t, `on-start`.v, `on-demand`.v, `none`.v FROM e", ""));
    assertThat(sql.tables().explainSql(join)).doesNotContain(Postgres.PASSWORD);
    assertThat(sql.run(join))
        .containsExactlyInAnyOrderElementsOf(
            expected.stream()
                .filter(line -> line.contains("hit"))
                .map(line -> line.replaceFirst("\\[(.*), (.*)] hit (.*)", "$1 | $2 | $3 | $3 | $3"))
                .toList());

    StreamExecutionEnvironment env =
        StreamExecutionEnvironment.createLocalEnvironment(2, Jvm.onLoopback(Map.of()));
    Database database = Database.table(url, "rows_of").as(Postgres.USER, Postgres.PASSWORD);
    var effective = FileTable.Time.of("t", "epoch-seconds", ZoneOffset.UTC);
    DataStream<String> events =
        env.fromData(probes.stream().map(probe -> String.join(", ", probe)).toList());
    List<String> found =
        Stream.of(
                database,
                database.refresh(Duration.ofMillis(20)),
                database.onDemand(20, Duration.ofHours(1), Duration.ZERO),
                database.uncached())
            .map(mode -> LookupTable.jdbc(mode).key("k").take("v"))
            .map(
                rows ->
                    changes
                        ? rows.changes(effective)
                            .until(
                                FileTable.Time.of("ends", "epoch-seconds", ZoneOffset.UTC), false)
                            .deletedWhen("op", "D")
                        : rows.snapshots(effective))
            .<DataStream<String>>map(rows -> lookUp(events, rows))
            .reduce(DataStream::union)
            .orElseThrow()
            .executeAndCollect(10_000);
    assertThat(found)
        .containsExactlyInAnyOrderElementsOf(
            Collections.nCopies(4, expected).stream().flatMap(List::stream).toList());
  }

  private static DataStream<String> lookUp(DataStream<String> events, FileTable rows) {
    return Lookup.of(events, event -> event.substring(0, 2))
        .in(rows)
        .time(event -> Instant.ofEpochSecond(Long.parseLong(event.substring(4))))
        .offset(Duration.ofSeconds(-2))
        .maxAge(Duration.ofSeconds(9))
        .join(
            (event, result) ->
                "["
                    + event
                    + "] "
                    + result.outcome().label()
                    + (result.isHit() ? " " + result.row().getString("v") : ""),
            Types.STRING);
  }

  @ParameterizedTest
  @CsvSource({
    "h2, VARCHAR_IGNORECASE(20)",
    "h2, CHAR(20)",
    "postgres, CHAR(20)",
    "postgres, TEXT",
    "postgres, TEXT COLLATE loose"
  })
  void theDatabasesOwnComparisonChangesNoAnswer(String server, String type) throws Exception {
    if (type.endsWith("loose")) {
      connect(server);
      postgres.execute(
          "CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
    }
    create(
        server,
        "k " + type + ", v VARCHAR(9)",
        "('oslo', 'low'), ('OSLO', 'up'), ('O''Hare', 'b'), ('O''Hare', 'c'), ('O''Hare', 'a'), ('x'' OR ''1''=''1', 'quoted'), ('e\u0301', 'accent'), (NULL, 'none')");
    work.file(
        "e.jsonl",
        Stream.of(
                "\"oslo\"",
                "\"OSLO\"",
                "\"Oslo\"",
                "\"oslo \"",
                "\"O'Hare\"",
                "\"x' OR '1'='1\"",
                "\"y' OR '1'='1\"",
                "\"é\"",
                "\"\\u0000\"",
                "null")
            .map(key -> "{\"k\":" + key + "}\n")
            .collect(joining()));
    for (String mode : MODES) {
      work.run(
              job(mode, "duplicates: last", "{path: e.jsonl}", "take: [v], fallback: '-'"),
              "--overwrite")
          .succeeded();
      assertThat(work.records("out"))
          .as(mode)
          .extracting(event -> event.get("v").asText())
          .containsExactly("low", "up", "-", "-", "c", "quoted", "-", "accent", "-", "-");
    }
  }

  @Test
  void columnsKeepTheirTypesAndKeysOfAnyTypeAreFound() throws Exception {
    create(
        "postgres",
        "k INT, id UUID, day DATE, m NUMERIC(9,2), d FLOAT8, b BOOLEAN, at TIMESTAMPTZ, local TIMESTAMP, ends TIMESTAMPTZ, j JSONB, a INT[], \"we\"\"ird\" TEXT",
        "(7, 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '2024-03-04', 1.50, 'NaN', true, '2024-01-01 01:00+01', '2024-01-01 00:00', 'infinity', '{\"x\": [1]}', '{1,NULL}', NULL)");
    for (String mode : MODES) {
      work.file(
          "job.yaml",
          job(mode, "duplicates: last", "{path: e.jsonl}", "take: [m]")
              .replace("key: k, dup", "key: [k, id, day, m], dup")
              .replace("key: k, warn", "key: [a, b, c, d], warn"));
      assertThat(
              work.cli(
                      "get t 7 a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11 2024-03-04 1.5 --job ./job.yaml")
                  .succeeded()
                  .out())
          .isEqualTo(
              """
          {"k":7,"id":"a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11","day":"2024-03-04","m":1.50,"d":"NaN","b":true,"at":"2024-01-01T00:00:00Z","local":"2024-01-01T00:00:00","ends":"9999-12-31","j":{"x": [1]},"a":[1,null],"we\\"ird":null}
          """);
      work.cli("get t 007 a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11 2024-03-04 1.5 --job ./job.yaml")
          .failed(4);
      work.cli("get t x y z w --job ./job.yaml").failed(4);
    }
  }

  @Test
  void aKeyThatTheColumnCannotHoldMissesAndTakesNoOtherWithIt() throws Exception {
    create(
        "postgres",
        "k INET PRIMARY KEY, v TIMESTAMPTZ[], secret TEXT",
        "('10.0.0.1', '{2024-01-01 08:00Z}', 's')");
    postgres.execute(
        "CREATE ROLE narrow LOGIN PASSWORD '"
            + Postgres.PASSWORD
            + "'; GRANT SELECT (k, v) ON rows_of TO narrow");
    work.file("e.csv", "k\n10.0.0.1\nno address\n10.0.0.2\n10.0.0.1\n");
    for (String mode : MODES) {
      work.run(
              job(mode, "duplicates: last", "{path: e.csv}", "take: [v], fallback: '-'")
                  .replace("user: " + Postgres.USER, "user: narrow"),
              "--overwrite")
          .succeeded();
      String hit = "[\"2024-01-01T08:00:00Z\"]";
      assertThat(work.records("out"))
          .as(mode)
          .extracting(event -> event.get("v").toString())
          .containsExactly(hit, "\"-\"", "\"-\"", hit);
    }
  }

  @Test
  void aQueryReadsOnlyWhatIsNeededAndStandsInChainsAndArrays() throws Exception {
    create("postgres", "k TEXT, v TEXT", "('a', 'b'), ('b', 'c')");
    work.file("e.jsonl", "{\"k\":[\"a\",\"b\",null]}\n");
    String query =
        "query: 'SELECT k AS LOOKUP_COLUMN, v AS OUTPUT_COLUMN1 FROM rows_of -- a comment'";
    for (String mode : MODES) {
      work.run(
              job(
                      mode,
                      "duplicates: last",
                      "{path: e.jsonl}",
                      "take: [OUTPUT_COLUMN1], fallback-to-key: true")
                  .replace("table: rows_of", query)
                  .replace("key: k, dup", "key: LOOKUP_COLUMN, dup")
                  .replace("table: t, key: k", "table: t/t, key: 'k[]'")
                  .replace("OUTPUT_COLUMN1]", "output_column1]"),
              "--overwrite")
          .succeeded();
      assertThat(work.lines("out"))
          .containsExactly("{\"k\":[\"a\",\"b\",null],\"output_column1\":[\"c\",\"b\",null]}");
    }
    postgres.execute(
        "ALTER TABLE rows_of ADD PRIMARY KEY (k), ADD secret TEXT; CREATE VIEW costly AS SELECT k, v, to_json(1 / (length(v) - 1)) AS broken FROM rows_of");
    work.file("e.jsonl", "{\"k\":\"a\"}\n")
        .run(
            job("on-start", "duplicates: last", "{path: e.jsonl}", "take: [v]")
                .replace("rows_of", "costly"),
            "--overwrite")
        .succeeded();
  }

  @Test
  void mistakesAreNamedAndShowNoPassword() throws Exception {
    create("postgres", "k TEXT, v TEXT", "('a', 'b')");
    String job = job("none", "duplicates: last", "{path: e.jsonl}", "take: [v]");
    work.file("e.jsonl", "");
    Map.of(
            job.replace("take: [v]", "take: [w]"),
            "has no column \"w\"",
            job.replace("rows_of", "'a\"; DROP TABLE rows_of; --'"),
            "does not exist",
            job.replace(Postgres.PASSWORD, Postgres.PASSWORD + "!"),
            "password authentication failed",
            job.replace("jdbc:postgresql://", "jdbc:other://me:" + Postgres.PASSWORD + "@"),
            "no JDBC driver",
            job.replace("jdbc:postgresql://", "jdbc:postgresql://me:" + Postgres.PASSWORD + "@"),
            "write the URL as",
            job.replace(url, url + "&password=" + Postgres.PASSWORD),
            "write the URL as",
            job.replace("table: rows_of", "table: x, query: y"),
            "exactly one of",
            job.replace("duplicates: last", "ignore-case: true"),
            "need `cache: on-start`",
            job.replace("duplicates: last", "columns: {k: int}"),
            "another type")
        .forEach(
            (wrong, cause) ->
                assertThat(Assertions.assertDoesNotThrow(() -> work.call("validate", wrong)).err())
                    .contains(cause)
                    .doesNotContain(Postgres.PASSWORD));
    assertThat(work.call("validate", job).succeeded().out())
        .contains("may differ on replay")
        .doesNotContain(Postgres.PASSWORD);
  }

  @Test
  void twoQueriesOfOneDatabaseAreTwoTables() throws Exception {
    create("h2", "k VARCHAR(9), v VARCHAR(9)", "('a', 'first'), ('b', 'second')");
    Function<String, Database> only =
        key ->
            Database.query(url, "SELECT * FROM rows_of WHERE k = '" + key + "'")
                .as(Postgres.USER, Postgres.PASSWORD);
    var env = StreamExecutionEnvironment.createLocalEnvironment(1, Jvm.onLoopback(Map.of()));

    assertThat(
            Lookup.of(env.fromData("a", "b"), key -> key)
                .in(
                    LookupTable.jdbc(only.apply("a").uncached())
                        .key("k")
                        .take("v")
                        .orElse(LookupTable.jdbc(only.apply("b")).key("k").take("v")))
                .join(
                    (key, found) -> found.isHit() ? found.row().getString("v") : "-", Types.STRING)
                .executeAndCollect(2))
        .containsExactly("first", "second");
  }

  @Test
  void withNoPrimaryKeyJsonSettlesTiesAndSomeColumnsAreEnough() throws Exception {
    create(
        "postgres",
        "k TEXT, v JSONB, secret TEXT",
        "('a', '2', 's'), ('a', '3', 's'), ('a', '1', 's')");
    postgres.execute(
        "CREATE ROLE partial LOGIN PASSWORD '"
            + Postgres.PASSWORD
            + "'; GRANT SELECT (k, v) ON rows_of TO partial");
    work.file("e.csv", "k\na\n");

    for (String user : List.of(Postgres.USER, "partial")) {
      work.run(
              job("none", "duplicates: last", "{path: e.csv}", "take: [v]")
                  .replace("user: " + Postgres.USER, "user: " + user),
              "--overwrite")
          .succeeded();
      assertThat(work.lines("out")).containsExactly("{\"k\":\"a\",\"v\":3}");
    }
  }

  @Test
  @Timeout(50)
  void aMisspeltTableIsNotWaitedForInSql() throws Exception {
    create("postgres", "k TEXT, v TEXT", "('a', 'b')");

    assertThatThrownBy(
            () ->
                Session.open(work.folder(), "batch")
                    .run(
                        "CREATE TEMPORARY TABLE t (k STRING, v STRING) WITH ('connector' = 'lookup', 'key' = 'k', 'max-wait' = '1h', 'jdbc.table' = 'rows_off', 'jdbc.url' = '%s', 'jdbc.user' = '%s', 'jdbc.password' = '%s');\nSELECT * FROM t"
                            .formatted(url, Postgres.USER, Postgres.PASSWORD)))
        .hasStackTraceContaining("does not exist");
  }

  @Test
  void theCacheCountsItsHitsAndRows() throws Exception {
    create("h2", "k VARCHAR(9), v INT", "('a', 1)");
    work.file("job.yaml", job("on-demand", "duplicates: last", "{path: e.csv}", "take: [v]"));
    TableEntry entry =
        JobFile.read(work.folder().resolve("job.yaml"), Map.of(), new Mistakes()).tables().get(0);
    Map<String, Metric> metrics = new HashMap<>();
    var group =
        new UnregisteredMetricsGroup() {
          @Override
          public MetricGroup addGroup(String name) {
            return this;
          }

          @Override
          public MetricGroup addGroup(String name, String value) {
            return this;
          }

          @Override
          public Counter counter(String name) {
            return (Counter) metrics.computeIfAbsent(name, super::counter);
          }

          @Override
          public <T, G extends Gauge<T>> G gauge(String name, G gauge) {
            metrics.put(name, gauge);
            return gauge;
          }
        };

    try (Fetcher cache =
        new DatabaseContent(
                ((SourceDefinition.Jdbc) entry.source()).database(),
                entry.table(),
                List.of(FieldPath.of("v")))
            .open(group, false)) {
      Stream.of("a", "a", "a", "b").forEach(key -> cache.request(Key.of(key)).join());

      assertThat(
              Stream.of("hitCount", "missCount", "loadCount", "numCachedRecords", "numLoadFailures")
                  .map(metrics::get)
                  .<Object>map(
                      metric ->
                          metric instanceof Counter counter
                              ? counter.getCount()
                              : ((Gauge<?>) metric).getValue()))
          .containsExactly(2L, 2L, 2L, 2L, 0L);
    }
  }

  @Test
  void aDriverComesFromItsJar() throws Exception {
    create("h2", "k VARCHAR(9), v INT", "('a', 1)");
    String jar =
        Path.of(org.h2.Driver.class.getProtectionDomain().getCodeSource().getLocation().toURI())
            .toString();
    work.file(
        "job.yaml",
        job("none, driver: '" + jar + "'", "duplicates: last", "{path: e.jsonl}", "take: [v]"));
    assertThat(work.cli("get t a --job ./job.yaml").out()).isEqualTo("{\"k\":\"a\",\"V\":1}\n");
    work.file(
        "job.yaml",
        job("none, driver: absent.jar", "duplicates: last", "{path: e.jsonl}", "take: [v]"));
    assertThat(work.cli("get t a --job ./job.yaml").failed(1))
        .contains("no JDBC driver for this URL in absent.jar");
  }

  private String job(String cache, String rules, String input, String step) {
    return "{tables: {t: {jdbc: {url: '%s', user: %s, password: '%s', table: rows_of, cache: %s}, key: k, %s}}, input: %s, steps: [lookup: {table: t, key: k, warn: false, %s}], output: {path: out}}"
        .formatted(url, Postgres.USER, Postgres.PASSWORD, cache, rules, input, step);
  }

  private void connect(String server) throws Exception {
    if (server.equals("postgres") && postgres == null) {
      postgres = Postgres.forTest();
    }
    url = server.equals("h2") ? "jdbc:h2:" + work.folder() + "/database" : postgres.url();
  }

  private void create(String server, String columns, String rows) throws Exception {
    connect(server);
    try (Connection connection =
            DriverManager.getConnection(url, Postgres.USER, Postgres.PASSWORD);
        Statement statement = connection.createStatement()) {
      statement.execute(
          "DROP TABLE IF EXISTS rows_of CASCADE; CREATE TABLE rows_of ("
              + columns
              + "); INSERT INTO rows_of VALUES "
              + rows);
    }
  }
}
