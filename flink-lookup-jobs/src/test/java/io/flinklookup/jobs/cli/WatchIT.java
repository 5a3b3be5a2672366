package io.flinklookup.jobs.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.flinklookup.core.model.NaiveTable;
import io.flinklookup.core.table.History;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole jobs over files that come and change. */
final class WatchIT {
  private static final String LOADED =
      """
      tables:
        t: {path: t.csv, key: k}
      input: {path: in, watch: 50ms}
      steps:
        - lookup: {table: t, key: k, take: v}
      output: {path: out}
      """
          + LiveRun.OFTEN;

  private Workspace work;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    work = new Workspace(folder).file("in/.keep", "");
  }

  @ParameterizedTest
  @CsvSource({
    "1, changes, broadcast, STREAMING, 3",
    "2, changes, keyed, STREAMING, 3",
    "3, changes, keyed, BATCH, 2",
    "4, snapshots, keyed, STREAMING, 2",
    "5, snapshots, broadcast, BATCH, 1"
  })
  void aWatchedTableAnswersAndExplainsAsALoadedOne(
      long seed, String history, String placement, String mode, String parallelism)
      throws IOException {
    var random = new Random(seed);
    for (int file = 0; file < 3; file++) {
      work.file(
          "t/" + file + ".csv",
          IntStream.range(0, 50)
              .mapToObj(
                  i ->
                      NaiveTable.randomLine(
                              random,
                              History.valueOf(history.toUpperCase(Locale.ROOT)),
                              20,
                              40,
                              "" + random.nextInt())
                          .csv())
              .collect(joining("", NaiveTable.CSV_HEADER, "")));
      work.file(
          "in/" + file + ".jsonl",
          IntStream.range(0, 3_000)
              .mapToObj(
                  i ->
                      "{\"k\":\"k%d\",\"t\":%d,\"n\":%d}"
                          .formatted(random.nextInt(22), random.nextInt(-5, 60), i))
              .collect(joining("\n")));
    }
    String job =
        """
        tables:
          t: {path: t, key: k, history: %s, effective: &t {field: t, format: epoch-seconds}%s%%s}
        input: {path: in, time: *t}
        steps:
          - lookup: {table: t, key: k, take: v, offset: 2s, max-age: 15s, explain: why}
          - lookup: {name: again, table: t, key: k, take: [{column: v, as: w}], as-of: '1970-01-01T00:00:20Z'}
        output: {path: %%s}
        flink: {execution.runtime-mode: %s}
        """
            .formatted(
                history,
                history.equals("changes")
                    ? ", until: {field: until, format: epoch-seconds}, deleted: {field: op, equals: D}"
                    : "",
                mode);
    JsonNode loaded = work.run(job.formatted("", "loaded")).report();
    Workspace.Call live =
        work.run(
            job.formatted(", watch: 50ms, delay: 1h, placement: " + placement, "live"),
            "-p",
            parallelism);

    assertThat(live.exitCode()).as(live.err()).isZero();
    assertThat(work.lines("live").stream().sorted().toList())
        .hasSize(9_000)
        .isEqualTo(work.lines("loaded").stream().sorted().toList());
    assertThat(live.report().at("/steps/0/duplicate-rows"))
        .isEqualTo(loaded.at("/tables/0/duplicates"));
  }

  @Test
  void aRewrittenTableShowsAndABrokenOneIsRefusedAndMarksItsAnswers() throws Exception {
    work.file("t.csv", "k,v\na,1\n").file("in/1.jsonl", "{\"k\":\"a\"}\n");
    String job =
        """
        tables:
          t: {path: t.csv, key: k, watch: 50ms}
        input: {path: in, watch: 50ms, time: {source: processing}}
        steps:
          - lookup: {table: t, key: k, take: v, explain: why}
        output: {path: out, audit: audit}
        """
            + LiveRun.OFTEN;
    try (var run = new LiveRun(work, job)) {
      run.await(1, () -> work.lines("out"));
      work.file("t.csv", "k,v\na,2\n");
      Thread.sleep(1_000);
      Files.writeString(
          work.folder().resolve("in/1.jsonl"), "{\"k\":\"a\"}\n", StandardOpenOption.APPEND);
      run.await(2, () -> work.lines("out"));
      work.file("t.csv", "k,v\na,9\n\"b\n").file("in/notes.txt", "no events");
      assertThat(run.await(2, () -> work.records("out/_rejects")))
          .extracting(reject -> reject.get("reason").asText() + " " + reject.get("source").asText())
          .containsExactlyInAnyOrder("refused-file t.csv", "unreadable in/notes.txt:1");
      work.file("in/2.jsonl", "{\"k\":\"a\"}\n");
      assertThat(run.await(3, () -> work.records("out")))
          .extracting(event -> event.get("v").asText() + event.at("/why/stale").asText())
          .containsExactlyInAnyOrder("1", "2", "2true");
      assertThat(run.stop().err())
          .containsPattern("stale +1")
          .containsPattern("refused-files +1")
          .contains("to carry on: flink-lookup run job.yaml --from-savepoint out/_savepoints/");
    }
    assertThat(work.records("audit"))
        .singleElement()
        .matches(record -> record.get("stale").asBoolean());
  }

  @Test
  void aRestoreKeepsItsLoadedTablesUnlessTheyAreReloaded() throws Exception {
    work.file("t.csv", "k,v\na,1\n");
    String first = runOneEvent(1, LOADED);
    Files.delete(work.folder().resolve("t.csv"));
    String second = runOneEvent(2, LOADED, "--from-savepoint", first, "-p", "3");
    work.file("t.csv", "k,v\na,2\n");
    String third = runOneEvent(3, LOADED, "--from-savepoint", second, "--reload-tables");
    assertThat(work.records("out"))
        .extracting(event -> event.get("n") + "=" + event.get("v").asText())
        .containsExactlyInAnyOrder("1=1", "2=1", "3=2");

    assertThat(work.run(LOADED, "--from-savepoint", second).err()).contains("written twice");
    assertThat(work.run(LOADED).err())
        .contains("carry on with --from-savepoint out/_savepoints/" + Path.of(third).getFileName());
    // In another folder, only the savepoint itself can say which table the job had.
    try (var run =
        new LiveRun(
            work,
            LOADED.replace("path: out", "path: other"),
            "--from-savepoint",
            second,
            "-p",
            "4")) {
      assertThat(run.await(1, () -> work.lines("other")))
          .containsExactly("{\"k\":\"a\",\"n\":3,\"v\":\"1\"}");
    }
  }

  @Test
  void theNewestSavepointIsFoundInAnyFolderAndOverwriteStartsAfresh() throws Exception {
    work.file("t.csv", "k,v\na,1\n");
    String job =
        LOADED.replace(
            "200ms",
            "200ms, execution.checkpointing.savepoint-dir: '" + work.folder().toUri() + "kept'");
    String first = runOneEvent(1, job);
    assertThat(work.run(job).err())
        .contains("--from-savepoint kept/" + Path.of(first).getFileName());
    work.file("t.csv", "k,v\na,2\n");
    try (var run = new LiveRun(work, job, "--overwrite")) {
      run.await(
          1, () -> work.lines("out").stream().filter(line -> line.endsWith("\"2\"}")).toList());
    }
    assertThat(work.lines("out")).hasSize(1);
    assertThat(work.run(job, "--from-savepoint", first).exitCode()).isEqualTo(2);
  }

  @Test
  void aJobCarriesOnInAFolderThatHasMovedAndSaysWhenItsTablesAreGone() throws Exception {
    work.file("t.csv", "k,v\na,1\n");
    String job = LOADED.replace("path: out", "path: 'new [out]'");
    String savepoint =
        runOneEvent(1, LOADED).replaceFirst(".*/out/", work.folder() + "/new [out]/");
    Files.move(work.folder().resolve("out"), work.folder().resolve("new [out]"));
    work.file("t.csv", "k,v\na,2\n").file("in/2.jsonl", "{\"n\":2,\"k\":\"a\"}\n");

    try (var run = new LiveRun(work, job, "--from-savepoint", savepoint)) {
      assertThat(run.await(2, () -> work.lines("new [out]")))
          .allMatch(line -> line.endsWith("\"1\"}"));
      savepoint = run.stop().succeeded().report().get("savepoint").asText();
    }

    assertThat(work.lines("out")).isEmpty();
    FileUtils.deleteDirectory(work.folder().resolve("new [out]/_checkpoints/tables").toFile());
    assertThat(work.run(job, "--from-savepoint", savepoint).failed(1))
        .contains("t.csv: the savepoint needs its copy", "--reload-tables")
        .doesNotContain("to carry on:");
  }

  @Test
  void heldEventsOutliveASavepointAndALiveTableCannotChangeUnderIt() throws Exception {
    String job =
        """
        tables:
          t: {path: t, key: k, watch: 50ms, history: changes, effective: t, delay: 1000d}
        input: {path: in, watch: 50ms, time: t}
        steps:
          - lookup: {table: t, key: k, take: v}
        output: {path: out, audit: audit}
        """
            + LiveRun.OFTEN;
    String yesterday = Instant.now().minus(Duration.ofDays(1)).toString();
    work.file("t/1.csv", "k,v,w,t\na,1,1,2001-01-01\n")
        .file(
            "in/1.jsonl",
            "{\"k\":\"a\",\"t\":\"" + yesterday + "\"}\n{\"k\":\"a\",\"t\":\"2002-01-01\"}\n");
    JsonNode stopped;
    try (var run = new LiveRun(work, job, "-p", "2")) {
      run.await(1, () -> work.lines("out"));
      stopped = run.stop().report();
    }
    assertThat(stopped.get("held").asInt()).isOne();
    String savepoint = stopped.get("savepoint").asText();
    assertThat(
            new LiveRun(work, job.replace("take: v", "take: w"), "--from-savepoint", savepoint)
                .end()
                .err())
        .contains("take: [v]", "take: [w]");

    work.file("t/2.csv", "k,v,t\na,2," + yesterday + "\nb,1,2001-01-01\n");
    try (var run =
        new LiveRun(work, job.replace("1000d", "0s"), "--from-savepoint", savepoint, "-p", "1")) {
      assertThat(run.await(2, () -> work.records("out")))
          .extracting(event -> event.get("v").asText())
          .containsExactlyInAnyOrder("1", "2");
      assertThat(run.await(1, () -> work.records("audit")))
          .singleElement()
          .matches(
              late ->
                  late.get("outcome").asText().equals("late-row")
                      && late.get("key").asText().equals("b"));
    }
  }

  @Test
  void retentionSparesWhatUnreadFilesNeedAndThenExpiresOldEvents() throws Exception {
    String job =
        """
        tables:
          t: {path: t.csv, key: k, watch: 50ms, history: changes, effective: t, delay: 0s, retention: 1d, max-wait: 1s}
        input: {path: in, watch: 50ms, time: t}
        steps:
          - lookup: {table: t, key: k, take: v}
        output: {path: out}
        """
            + LiveRun.OFTEN;
    work.file("t.csv", "k,v,t\na,1,2001-01-01\na,2,2010-01-01\n")
        .file("in/a.jsonl", "{\"k\":\"a\",\"t\":\"2020-01-01\"}\n")
        .file("in/b.jsonl", "{\"k\":\"a\",");
    try (var run = new LiveRun(work, job, "-p", "2")) {
      run.await(1, () -> work.lines("out"));
      Thread.sleep(1_000);
      work.file("in/b.jsonl", "{\"k\":\"a\",\"t\":\"2002-01-01\"}\n");
      assertThat(run.await(2, () -> work.records("out")))
          .extracting(event -> event.get("v").asText())
          .containsExactlyInAnyOrder("1", "2");
      Thread.sleep(2_000);
      work.file("in/c.jsonl", "{\"k\":\"a\",\"t\":\"2002-01-01\"}\n");
      assertThat(run.await(1, () -> work.records("out/_rejects")).get(0).get("reason").asText())
          .isEqualTo("expired");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "path: t.csv, delay: 1s|is for a live table",
        "path: t.csv, watch: 1s, history: static|cannot be static",
        "path: t.csv, watch: 1s, history: changes, effective: t|`delay` is missing",
        "path: dated, watch: 1s|need `delay`",
        "path: undated, watch: 1s|no dates in their names",
        "path: t.csv, watch: 1s, max-shrink: 0.2|such as 20%",
        "path: t.csv, watch: 0s|at least 10ms",
        "path: t.csv, watch: 1s, max-wait: -1s|cannot be negative",
        "path: undated/b.csv, watch: 1s|no column \"v\"",
        "kafka: {bootstrap-servers: nowhere, topic: t}|host:port",
        "kafka: {topic: t}, history: snapshots|must be changes",
        "path: t.csv, watch: 1s|may differ on replay: table `t`: a snapshot takes effect when it is first seen"
      })
  void validateNamesWhatIsWrongOrUnsure(String table, String message) throws IOException {
    work.file("t.csv", "k,v,t\na,1,2001-01-01\n")
        .file("dated/2020-01-01.csv", "k,v\na,1\n")
        .file("undated/a.csv", "k,v\na,1\n")
        .file("undated/b.csv", "k,w\na,1\n");
    Workspace.Call call =
        work.call(
            "validate",
            LOADED.replace("path: t.csv", table).replace("watch: 50ms", "watch: 50ms, time: t"));
    assertThat(call.err() + call.out()).contains(message);
  }

  private String runOneEvent(int number, String job, String... options) throws Exception {
    work.file("in/" + number + ".jsonl", "{\"k\":\"a\",\"n\":" + number + "}\n");
    try (var run = new LiveRun(work, job, options)) {
      run.await(number, () -> work.lines("out"));
      return run.stop().report().get("savepoint").asText();
    }
  }
}
