package io.flinklookup.jobs.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.flinklookup.connector.sql.LookupHashMap;
import io.flinklookup.jobs.cli.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.SpecializedFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The functions, the catalog and the connector, as a SQL user meets them. */
final class SqlIT {
  private static final String RATES =
      "{resource: {name: rates, version: latest}, key: currency, history: changes, effective: t, columns: {rate: decimal}}";
  private static final String TRADES =
      """
      CREATE TEMPORARY TABLE trades (currency STRING, utc TIMESTAMP(3), ltz TIMESTAMP_LTZ(3), fine TIMESTAMP_LTZ(9), p AS PROCTIME())
      WITH ('connector' = 'filesystem', 'path' = '/data/trades.jsonl', 'format' = 'json', 'json.timestamp-format.standard' = 'ISO-8601');
      """;

  private Workspace work;
  private Session sql;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    work = new Workspace(folder);
    work.upload(
        "rates",
        "rates.csv",
        "currency,t,rate,note\nEUR,2024-01-01,1.10,a\nEUR,2024-02-01,1.25,\n");
    work.create("rates", RATES).succeeded();
    work.file(
        "trades.jsonl",
        Stream.of("2024-01-31T23:59:59.999", "2024-02-01T00:00:00")
            .map(
                time ->
                    "{\"currency\":\"EUR\",\"utc\":\"T\",\"ltz\":\"TZ\",\"fine\":\"TZ\"}\n"
                        .replace("T", time))
            .collect(joining()));
    sql = Session.open(folder, "streaming");
    sql.run(
        "LOAD MODULE lookup WITH ('path' = '/data/cat');\nCREATE CATALOG reference WITH ('type' = 'lookup', 'path' = '/data/cat');\n"
            + TRADES);
  }

  @Test
  void noDecimalIsRounded() throws IOException {
    work.upload("fine", "p.csv", "k,price\nc,3.125\n");
    work.upload("fine", "p.csv", "k,price\nc,3.2\n");
    work.create("p", "{resource: {name: fine, version: 2}, key: k, columns: {price: decimal}}")
        .succeeded();

    assertThat(
            sql.run(
                "SELECT LOOKUP_HASH_MAP('p@1', 'c', 'price'), LOOKUP_HASH_MAP('p', 'c', 'price')"))
        .containsExactly("3.125 | 3.2");
    assertThatThrownBy(
            () ->
                sql.run(
                    "SELECT * FROM reference.`default`.p /*+ OPTIONS('resource.version'='1') */"))
        .hasStackTraceContaining("does not fit the type DECIMAL(18, 1)");
  }

  @Test
  void aStaticTableNeedsAKeyAndKeepsAColumnCalledAsOf() throws IOException {
    work.file("o.csv", "k,as_of\na,May\nb,June\n");
    String create =
        "CREATE TEMPORARY TABLE %s (k STRING, as_of STRING%s) WITH ('connector' = 'lookup', 'path' = '/data/o.csv');\nSELECT * FROM %1$s";

    assertThatThrownBy(() -> sql.run(create.formatted("keyless", "")))
        .hasStackTraceContaining("has no key");
    assertThat(sql.run(create.formatted("keyed", ", PRIMARY KEY (k) NOT ENFORCED")))
        .containsExactlyInAnyOrder("a | May", "b | June");
  }

  @Test
  void aKeyInsideAColumnCanBeJoinedOn() throws IOException {
    work.upload("n", "n.jsonl", "{\"id\":{\"code\":\"EUR\"},\"name\":\"euro\"}\n");
    work.create("n", "{resource: {name: n, version: 1}, key: id.code}").succeeded();

    assertThat(
            sql.run(
                "SELECT n.name FROM trades t JOIN reference.`default`.n FOR SYSTEM_TIME AS OF t.p n ON n.`id.code` = t.currency"))
        .containsExactly("euro", "euro");
    assertThat(sql.run("SELECT `id.code` FROM reference.`default`.`n$versions`"))
        .containsExactly("EUR");
  }

  @Test
  void aColumnCalledAsOfKeepsItsTypeWhereItIsNotVirtual() throws IOException {
    work.upload("o", "o.csv", "k,as_of\na,7\n");

    assertThat(
            sql.run(
                "CREATE TABLE reference.`default`.o (k STRING, as_of INT) WITH ('resource.name' = 'o', 'resource.version' = '1', 'key' = 'k');\nSELECT as_of + 1 FROM reference.`default`.o"))
        .containsExactly("8");
  }

  @Test
  void resultsHaveTheirColumnsTypes() throws IOException {
    work.upload(
        "all",
        "a.jsonl",
        """
        {"k":7,"j":"x","i":"3","l":4,"d":NaN,"m":"12.50","b":true,"t":"2024-01-01T01:00:00.000000001+01:00","o":{"a":[1]},"n":null}
        {"k":8,"j":"x","i":1,"l":1,"d":0.5,"m":1,"b":false,"t":"2024-01-01"}
        """);
    work.create(
            "a",
            "{resource: {name: all, version: 1}, key: [k, j], columns: {i: int, m: decimal, t: timestamp}}")
        .succeeded();
    String query =
        Stream.of("i", "l", "d", "m", "b", "t", "o", "n")
            .map(column -> "LOOKUP_HASH_MAP('a', 7.0, 'x', '" + column + "')")
            .collect(joining(", ", "SELECT ", ""));
    assertThat(sql.tables().sqlQuery(query).getResolvedSchema().getColumnDataTypes())
        .map(Object::toString)
        .containsExactly(
            "INT",
            "BIGINT",
            "DOUBLE",
            "DECIMAL(18, 2)",
            "BOOLEAN",
            "TIMESTAMP_LTZ(9)",
            "STRING",
            "STRING");
    assertThat(
            sql.run(
                query
                    + ", LOOKUP_ROW('a', ROW('8', 'x')).d, LOOKUP_ROW('a', 9, 'x'), LOOKUP_EXPLAIN('a', CAST(NULL AS INT), 'x').outcome, LOOKUP_EXPLAIN('a', 8, 'x').source"))
        .containsExactly(
            "3 | 4 | NaN | 12.50 | true | 2024-01-01T00:00:00.000000001Z | {\"a\":[1]} | null | 0.5 | null | no-key | all@1/a.jsonl:2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTC", "Asia/Tokyo", "America/Los_Angeles"})
  void theSessionsZoneChangesNoAnswer(String zone) {
    sql.tables().getConfig().set("table.local-time-zone", zone);
    assertThat(
            sql.run(
                """
        CREATE TEMPORARY TABLE plain (currency STRING, rate DOUBLE, as_of TIMESTAMP(3)) WITH ('connector' = 'lookup', 'catalog' = '/data/cat', 'table' = 'rates');
        SELECT LOOKUP_AT('rates', t.currency, utc, 'rate'), LOOKUP_AT('rates', t.currency, ltz, 'rate'), LOOKUP_AT('rates', t.currency, CAST(utc AS DATE), 'rate'), a.rate, b.rate, c.rate
        FROM trades t
        LEFT JOIN reference.`default`.rates FOR SYSTEM_TIME AS OF t.p a ON a.currency = t.currency AND a.as_of = t.ltz
        LEFT JOIN plain FOR SYSTEM_TIME AS OF t.p b ON b.currency = t.currency AND b.as_of = t.utc
        LEFT JOIN reference.`default`.rates FOR SYSTEM_TIME AS OF t.p c ON c.currency = t.currency AND c.as_of = t.fine
        """))
        .containsExactlyInAnyOrder(
            "1.10 | 1.10 | 1.10 | 1.10 | 1.1 | 1.10", "1.25 | 1.25 | 1.25 | 1.25 | 1.25 | 1.25");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      LOOKUP_AT('rate', currency, ltz, 'rate')          | did you mean "rates"? (known: rates)
      LOOKUP_AT('rates', currency, ltz, 'rat')          | (known: currency, t, rate, note)
      LOOKUP_AT(currency, currency, ltz, 'rate')        | The table (known: rates) must be text in quotes
      LOOKUP_AT('rates', currency, ltz, currency)       | The column (known: currency, t, rate, note) must be
      LOOKUP_AT('rates', currency, 'rate')              | LOOKUP_AT('table', currency, time, 'column')
      LOOKUP_AT('rates', currency, 7, 'rate')           | The time of a lookup is a TIMESTAMP_LTZ
      LOOKUP_AT('rates@9', currency, ltz, 'rate')       | has no version 9
      LOOKUP_AT('rates', currency, ltz, 'rate', 'a: 1') | unknown key "a"
      LOOKUP_HASH_MAP('rates', MAP['a', 1], 'rate')     | A key is text, a number
      """)
  void aWrongCallFailsAtPlanning(String call, String message) {
    assertThat(sql.refusal("SELECT " + call + " FROM trades")).contains(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      r.currency = t.currency                        | does not say when to read it
      r.currency = t.currency AND r.as_of <= t.ltz   | does not say when to read it
      r.note = t.currency AND r.as_of = t.ltz        | needs an equality on each of [currency]
      """)
  void aJoinThatCouldGiveTheWrongVersionIsRefused(String condition, String message) {
    assertThat(
            sql.refusal(
                "SELECT r.rate FROM trades t JOIN reference.`default`.rates FOR SYSTEM_TIME AS OF t.p r ON "
                    + condition))
        .contains(message);
  }

  @Test
  void aJoinOfATimestampWithAnInstantIsRefused() {
    String join =
        "SELECT r.rate FROM trades t JOIN %s FOR SYSTEM_TIME AS OF t.p r ON r.currency = t.currency AND r.as_of = t.%s";
    assertThat(sql.refusal(join.formatted("reference.`default`.rates", "utc")))
        .contains("does not say when to read it");
    sql.run(
        "CREATE TEMPORARY TABLE plain (currency STRING, rate DOUBLE, as_of TIMESTAMP(3)) WITH ('connector' = 'lookup', 'catalog' = '/data/cat', 'table' = 'rates')");
    assertThat(sql.refusal(join.formatted("plain", "fine")))
        .contains("does not say when to read it");
  }

  @Test
  void aJoinMeetsItsOtherEqualitiesAndTakesOptions() {
    String join =
        "SELECT r.rate FROM trades t JOIN reference.`default`.rates %s FOR SYSTEM_TIME AS OF t.p r ON r.currency = t.currency %s";
    assertThat(sql.run(join.formatted("", "AND r.as_of = t.ltz AND r.note = 'a'")))
        .containsExactly("1.10");
    assertThat(sql.run(join.formatted("/*+ OPTIONS('full-history' = 'true') */", "")))
        .containsExactly("1.25", "1.25");
    assertThat(sql.refusal(join.formatted("/*+ OPTIONS('history' = 'snapshots') */", "")))
        .contains("has its own settings");
  }

  @Test
  void functionsAreRegisteredInEachUsualWay() {
    sql.run(
        "UNLOAD MODULE lookup;\nCREATE FUNCTION newest AS 'io.flinklookup.connector.sql.LookupHashMap'");
    sql.tables()
        .createTemporarySystemFunction("from_java", new LookupHashMap(work.folder() + "/cat"));
    assertThat(
            sql.run(
                "SELECT newest('/data/cat#rates', 'EUR', 'rate'), from_java('rates', 'EUR', 'rate'), reference.`default`.lookup_hash_map('rates', 'EUR', 'rate')"))
        .containsExactly("1.25 | 1.25 | 1.25");
    assertThat(sql.refusal("SELECT newest('rates', 'EUR', 'rate')"))
        .contains("FLINK_LOOKUP_CATALOG");
    assertThat(sql.run("USE CATALOG reference;\nSELECT LOOKUP_HASH_MAP('rates', 'EUR', 'note')"))
        .containsExactly("null");
  }

  @Test
  void aStatementKeepsToOneVersionAndTheNextSeesARebind() throws IOException {
    work.upload("rates", "rates.csv", "currency,t,rate,note\nEUR,2024-01-01,2.00,b\n");
    sql.tables()
        .createTemporarySystemFunction("rebinding", new Rebinding(work.folder().toString()));
    String query =
        "SELECT LOOKUP_HASH_MAP('rates', 'EUR', 'rate'), %s, LOOKUP_ROW_AT('rates', 'EUR', TIMESTAMP '2025-01-01 00:00:00').rate";
    assertThat(sql.run(query.formatted("rebinding('x')"))).containsExactly("1.25 | x | 1.25");
    assertThat(sql.run(query.formatted("LOOKUP_HASH_MAP('rates@1', 'EUR', 'rate')")))
        .containsExactly("2.00 | 1.25 | 2.00");
  }

  /** Rebinds the table between the planning of two other calls. */
  public static final class Rebinding extends ScalarFunction implements SpecializedFunction {
    private static final long serialVersionUID = 1L;

    private final String folder;

    Rebinding(String folder) {
      this.folder = folder;
    }

    public String eval(String text) {
      return text;
    }

    @Override
    public boolean supportsConstantFolding() {
      return false;
    }

    @Override
    public UserDefinedFunction specialize(SpecializedContext context) {
      new Workspace(Path.of(folder)).catalog("table rebind rates --version 2").succeeded();
      return this;
    }
  }

  @Test
  void everyKindOfMatchWorks() throws IOException {
    work.upload("nets", "n.csv", "net,currency\n10.0.0.0/8,EUR\n");
    work.create("nets", "{resource: {name: nets, version: 1}, key: net, match: cidr}").succeeded();
    work.upload("flags", "f.csv", "bit,note\n0,zero\n4,four\n");
    work.create("flags", "{resource: {name: flags, version: 1}, key: bit}").succeeded();
    assertThat(
            sql.run(
                """
      SELECT LOOKUP_AT('nets/rates', '10.1.1.1', ltz, 'rate', 'direction: forward'), LOOKUP_HASH_MAP('flags, rates', ARRAY['4', 'EUR', 'x'], 'note'), n.net
      FROM trades t JOIN reference.`default`.nets FOR SYSTEM_TIME AS OF t.p n ON n.lookup_key = REPLACE(t.currency, 'EUR', '10.9.9.9')
      """))
        .containsExactly(
            "1.25 | [four, null, null] | 10.0.0.0/8", "1.25 | [four, null, null] | 10.0.0.0/8");
    assertThat(
            sql.run(
                "SELECT LOOKUP_HASH_MAP('flags', 19, 'note', 'bits: true'), LOOKUP_EXPLAIN('flags/rates', 0).`table`, LOOKUP_EXPLAIN('nets', 'x').outcome"))
        .containsExactly("[zero, four] | rates | bad-key");
  }

  @Test
  void planningReadsNoRows() throws IOException {
    FileUtils.deleteDirectory(work.folder().resolve("cat/indexes").toFile());
    FileUtils.deleteDirectory(work.folder().resolve("cat/resources/rates/files").toFile());
    String query = "SELECT LOOKUP_HASH_MAP('rates', 'EUR', 'rate')";
    assertThat(sql.tables().explainSql(query)).containsIgnoringCase("lookup_hash_map('rates'");
    assertThatThrownBy(() -> sql.run(query)).hasStackTraceContaining("is gone from the catalog");
  }

  @Test
  void theCatalogShowsMakesAndDropsTables() {
    sql.run("USE CATALOG reference");
    assertThat(sql.run("DESCRIBE rates"))
        .map(line -> line.replaceAll(" \\| (true|null)", ""))
        .containsExactly(
            "currency | STRING",
            "t | STRING",
            "rate | DECIMAL(18, 2)",
            "note | STRING",
            "as_of | TIMESTAMP_LTZ(9)");
    String create = sql.run("SHOW CREATE TABLE rates").get(0);
    assertThat(create).contains("'resource.version' = '1'", "'history' = 'changes'");
    sql.run(create.replace("`rates`", "`copy`"));
    assertThat(sql.run("SHOW TABLES")).containsExactly("copy", "rates");
    assertThat(work.catalog("get copy EUR --at 2024-01-15").out()).contains("1.10");
    assertThatThrownBy(() -> sql.run(create)).hasStackTraceContaining("already exists");
    sql.run(create.replace("CREATE TABLE", "CREATE TABLE IF NOT EXISTS"));
    assertThatThrownBy(
            () ->
                sql.run(
                    "CREATE TABLE bad (note INT) WITH ('resource.name' = 'rates', 'resource.version' = '1', 'key' = 'currency')"))
        .hasStackTraceContaining("rates@1/rates.csv:2: `note`");
    assertThat(sql.run("DROP TABLE copy;\nDROP TABLE IF EXISTS copy;\nSHOW TABLES"))
        .containsExactly("rates");
  }

  @Test
  void scansGiveTheNewestDataOrEveryChange() throws IOException {
    work.file(
            "s/2024-01-01.jsonl",
            "{\"k\":\"a\",\"v\":[1],\"g\":{\"x\":2}}\n{\"k\":\"b\",\"v\":[2,null]}\n")
        .file("s/2024-02-01.jsonl", "{\"k\":\"a\",\"v\":[3]}\n");
    String table =
        "CREATE TEMPORARY TABLE %s (k STRING, v ARRAY<INT>, g ROW<x INT>, as_of TIMESTAMP(0) %s) WITH ('connector' = 'lookup', 'path' = '/data/s', 'key' = 'k', 'history' = 'snapshots');\n";
    assertThat(sql.run(table.formatted("newest", "") + "SELECT * FROM newest"))
        .containsExactly("a | [3] | null | 2024-02-01T00:00");
    assertThat(
            sql.run(
                table.formatted(
                        "versions", ", WATERMARK FOR as_of AS as_of, PRIMARY KEY (k) NOT ENFORCED")
                    + "SELECT k, v, g.x, as_of FROM versions"))
        .containsExactlyInAnyOrder(
            "a | [1] | 2 | 2024-01-01T00:00",
            "b | [2, null] | null | 2024-01-01T00:00",
            "-U a | [1] | 2 | 2024-01-01T00:00",
            "+U a | [3] | null | 2024-02-01T00:00",
            "-D b | [2, null] | null | 2024-02-01T00:00");
  }

  @Test
  void flinksTemporalJoinOverTheScanAgreesWithLookupAt() throws IOException {
    Path data = Workspace.publicData("nycflights13");
    work.catalog("resource upload weather " + data + "/weather.csv").succeeded();
    work.create(
            "weather",
            "{resource: {name: weather, version: 1}, key: origin, history: changes, effective: time_hour}")
        .succeeded();
    List<String> lines = Workspace.unzip(data.resolve("flights.csv.gz"));
    List<String> header = List.of(lines.get(0).split(",", -1));
    // In order of time, since Flink's join answers a late event from history that it has dropped.
    work.file(
        "flights.csv",
        lines.stream()
            .skip(1)
            .map(line -> line.split(",", -1))
            .map(
                row ->
                    Stream.of("dep_utc", "origin", "id")
                        .map(name -> row[header.indexOf(name)])
                        .collect(joining(",")))
            .filter(row -> row.startsWith("201"))
            .map(row -> row.replaceFirst("T", " "))
            .sorted()
            .collect(joining("\n")));
    sql.tables().getConfig().set("parallelism.default", "1");
    // Flink's join sorts a key's whole history at every watermark, so have one for each week of
    // flights.
    sql.tables().getConfig().set("pipeline.auto-watermark-interval", "7 d");
    List<String> rows =
        sql.run(
            """
        CREATE TEMPORARY TABLE flights (dep TIMESTAMP_LTZ(3), origin STRING, id STRING, WATERMARK FOR dep AS dep - INTERVAL '1' SECOND)
        WITH ('connector' = 'filesystem', 'path' = '/data/flights.csv', 'format' = 'csv');
        SELECT f.id, w.time_hour, LOOKUP_AT('weather', f.origin, f.dep, 'time_hour')
        FROM flights f LEFT JOIN reference.`default`.`weather$versions` FOR SYSTEM_TIME AS OF f.dep w ON w.origin = f.origin
        """);
    assertThat(rows.stream().sorted().toList())
        .hasSize(328_521)
        .isEqualTo(
            Workspace.unzip(data.resolve("expected-weather-asof.csv.gz")).stream()
                .skip(1)
                .map(line -> line.replaceFirst(",(.*)", " | $1 | $1"))
                .sorted()
                .toList());
  }
}
