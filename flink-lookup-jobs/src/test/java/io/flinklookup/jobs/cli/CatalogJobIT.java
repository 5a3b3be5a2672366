package io.flinklookup.jobs.cli;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.connector.datastream.Lookup;
import io.flinklookup.connector.datastream.LookupTable;
import io.flinklookup.core.file.Sha256;
import io.flinklookup.jobs.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs that read a catalog. */
final class CatalogJobIT {
  private static final String WATCHING =
      """
      catalog: cat
      input: {path: in, watch: 50ms, time: t}
      steps: [lookup: {table: t, key: k, take: [v], explain: why, warn: false}]
      output: {path: out}
      """
          + LiveRun.OFTEN;

  private Workspace work;

  @BeforeEach
  void open(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  @Test
  void stepsTakeAnyColumnFromTheIndexAsFromTheFile() throws IOException {
    String rows =
        """
        {"k":"a","v":1.10,"geo":{"lat":4},"x.y":"dotted"}
        {"k":"b","region":"MA"}
        """;
    work.upload("r", "r.jsonl", rows);
    work.create("t", "{resource: {name: r, version: 1}, key: k}").succeeded();
    work.file("r.jsonl", rows).file("e.jsonl", "{\"k\":\"a\"}\n{\"k\":\"b\"}\n{\"k\":\"c\"}\n");
    String job =
        """
        catalog: cat
        input: {path: e.jsonl}
        steps:
          - lookup: {table: t, key: k, take: [v, geo.lat, x.y], warn: false}
          - set: {row: 'lookup("t"; .k)', region: 'lookup_hash_map("t"; .k; "region")'}
        output: {path: out}
        """;
    assertThat(work.run(job).succeeded().report().at("/tables/0/version").asInt()).isEqualTo(1);
    List<String> fromIndex = work.lines("out");
    assertThat(work.records("out"))
        .extracting(event -> event.get("region").toString())
        .containsExactly("null", "\"MA\"", "null");
    work.run(job + "tables: {t: {path: r.jsonl, key: k}}", "--overwrite").succeeded();
    assertThat(fromIndex).isEqualTo(work.lines("out"));
    assertThat(work.call("validate", job.replace("\"region\"", "\"regio\"")).failed(2))
        .contains("job.yaml:5:", "did you mean \"region\"");
    assertThat(work.call("validate", job.replace("path: out", "path: cat/out")).failed(2))
        .contains("overlaps the catalog");
  }

  @Test
  void theRatesAsDatedVersionsAnswerAsTheSnapshotsFileDoes() throws IOException {
    Path rates = Workspace.publicData("ecb-fx").resolve("rates-long.csv.gz");
    // Across these turns of the year, currencies leave the list.
    Map<String, List<String>> days =
        Workspace.unzip(rates).stream()
            .filter(line -> line.matches("(2007-1[12]|2008-0[12]|2022-(0[23]|12)|2023-01).*"))
            .collect(groupingBy(line -> line.substring(0, 10)));
    List<String> order = new ArrayList<>(days.keySet());
    Collections.shuffle(order, new Random(1));
    for (String day : order) {
      work.upload(
          "ecb",
          "rates.csv",
          "date,currency,rate\n" + String.join("\n", days.get(day)),
          "--effective " + day);
    }
    work.create(
            "versions",
            "{resource: {name: ecb, version: latest}, key: currency, history: snapshots}")
        .succeeded();
    Set<String> currencies =
        days.values().stream()
            .flatMap(List::stream)
            .map(line -> line.substring(11, 14))
            .collect(toSet());
    String events =
        Stream.of("2007-11-01/2008-03-01", "2022-02-01/2022-04-01", "2022-12-01/2023-02-01")
            .flatMap(
                span ->
                    LocalDate.parse(span.substring(0, 10))
                        .datesUntil(LocalDate.parse(span.substring(11))))
            .flatMap(day -> currencies.stream().map(currency -> day + "," + currency))
            .collect(joining("\n"));
    work.file("e.csv", "day,currency\n" + events)
        .run(
            """
        catalog: cat
        tables: {file: {path: 'RATES', key: currency, history: snapshots, effective: date}}
        input: {path: e.csv, time: day}
        steps:
          - lookup: {table: file, key: currency, take: [rate, date], into: file, warn: false}
          - lookup: {table: versions, key: currency, take: [rate, date], into: versions, warn: false}
        output: {path: out}
        """
                .replace("RATES", rates.toString()))
        .succeeded();
    assertThat(work.records("out"))
        .hasSizeGreaterThan(8_000)
        .allMatch(event -> event.path("file").equals(event.path("versions")))
        .anyMatch(event -> event.has("file"))
        .anyMatch(event -> !event.has("file"));
  }

  @Test
  void aRestoredJobKeepsItsVersionOrSaysWhyItCannot() throws Exception {
    work.upload("r", "r.csv", "k,v\na,1\n");
    work.create("t", "{resource: {name: r, version: 1}, key: k}").succeeded();
    String first = runOneEvent(1);

    Path stored = work.folder().resolve("cat/resources/r/files/" + Sha256.of("k,v\na,1\n"));
    Files.writeString(stored, "k,v\na,7\n");
    assertThat(work.run(WATCHING, "--from-savepoint", first).failed(1))
        .contains("r@1/r.csv: its checksum differs");
    Files.writeString(stored, "k,v\na,1\n");

    work.upload("r", "r.csv", "k,v\na,2\n");
    work.catalog("table rebind t --version 2").succeeded();
    String second = runOneEvent(2, "--from-savepoint", first, "-p", "3");

    Files.delete(work.folder().resolve("cat/resources/r/versions/1.json"));
    assertThat(work.run(WATCHING, "--from-savepoint", second).failed(1))
        .contains("version 1 of resource `r` is gone");
    // In another folder, only the savepoint itself can say which version the job had.
    assertThat(
            work.run(WATCHING.replace("path: out", "path: other"), "--from-savepoint", second)
                .failed(1))
        .contains("version 1 of resource `r` is gone");
    runOneEvent(3, "--from-savepoint", second, "--reload-tables");
    assertThat(answers()).containsExactlyInAnyOrder("1=1", "2=1", "3=2");
  }

  @Test
  void aWatchingJobFollowsUploadsAcrossARestore() throws Exception {
    work.upload("r", "r.csv", "k,v\na,1\n", "--effective 2024-01-01");
    String table = "{resource: {name: r, version: 1}, key: k, history: snapshots, watch: 50ms}";
    work.create("t", table).succeeded();
    assertThat(work.file("in/0.csv", "k,t\n").call("validate", WATCHING).failed(2))
        .contains("needs `delay`");
    work.catalog("table drop t");
    work.create("t", table.replace("50ms", "50ms, delay: 0s")).succeeded();
    String savepoint;
    try (var run = new LiveRun(work, WATCHING)) {
      event(1, "2024-02-15");
      run.await(1, this::answers);
      for (int version = 2; version <= 10; version++) {
        work.upload("r", "r.csv", "k,v\na," + version + "\n", "--effective 2024-02-01");
      }
      work.upload("r", "r.csv", "k,v\na,1,1\n", "--effective 2024-03-01");
      run.await(1, () -> work.records("out/_rejects"));
      event(2, "2024-02-15");
      event(3, "2024-03-15");
      run.await(3, this::answers);
      savepoint = run.stop().report().get("savepoint").asText();
    }
    work.upload("r", "r.csv", "k,v\na,12\n", "--effective 2024-03-01");
    try (var run = new LiveRun(work, WATCHING, "--from-savepoint", savepoint)) {
      // An event of this moment waits until the table has been read again.
      event(4, Instant.now().plusSeconds(1).toString());
      run.await(4, this::answers);
    }
    assertThat(answers()).containsExactlyInAnyOrder("1=1", "2=10", "3=10 stale", "4=12");
    assertThat(work.records("out/_rejects"))
        .singleElement()
        .matches(record -> record.get("message").asText().startsWith("r@11/r.csv:2"));
  }

  private String runOneEvent(int number, String... options) throws Exception {
    event(number, "2024-01-01");
    try (var run = new LiveRun(work, WATCHING, options)) {
      run.await(number, this::answers);
      return run.stop().report().get("savepoint").asText();
    }
  }

  private void event(int number, String time) throws IOException {
    work.file(
        "in/" + number + ".jsonl", "{\"n\":%d,\"k\":\"a\",\"t\":\"%s\"}\n".formatted(number, time));
  }

  private List<String> answers() throws IOException {
    return work.records("out").stream()
        .map(
            event ->
                event.get("n")
                    + "="
                    + event.path("v").asText()
                    + (event.get("why").has("stale") ? " stale" : ""))
        .toList();
  }

  @Test
  void theDataStreamApiReadsTheBoundVersion() throws Exception {
    work.upload("cities", "c.csv", "k,v\na,bound\n");
    work.create("cities", "{resource: {name: cities, version: latest}, key: k}").succeeded();
    work.upload("cities", "c.csv", "k,v\na,later\n");
    StreamExecutionEnvironment env =
        StreamExecutionEnvironment.createLocalEnvironment(1, Jvm.onLoopback(Map.of()));
    assertThat(
            Lookup.of(env.fromData("a", "b"), key -> key)
                .in(LookupTable.catalog(work.folder() + "/cat", "cities").take("v"))
                .join(
                    (key, found) ->
                        found.isHit() ? found.row().getString("v") : found.outcome().label(),
                    Types.STRING)
                .executeAndCollect(3))
        .containsExactly("bound", "not-found");
  }
}
