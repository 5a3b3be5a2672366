package io.flinklookup.jobs.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Input and output, through whole runs. */
final class FilesIT {
  private static final String COPY = "input: {path: events.jsonl}\noutput: {path: out}\n";

  private Workspace work;

  @BeforeEach
  void open(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  @Test
  void anUnreadableLineOfASplitFileIsRejectedWithItsLine() throws IOException {
    work.file(
        "events.jsonl",
        IntStream.rangeClosed(1, 400_000)
            .mapToObj(i -> "{\"line\":" + i + (i % 100_000 == 0 ? "" : "}"))
            .collect(joining("\n")));
    Workspace.Call call =
        work.run(COPY, "--parallelism", "3", "--report", work.folder() + "/reports/run.json");

    assertThat(call.exitCode()).isEqualTo(3);
    assertThat(work.lines("out")).hasSize(399_996);
    assertThat(work.folder().resolve("out/part-00001.jsonl")).exists();
    assertThat(
            work.records("out/_rejects").stream()
                .map(reject -> reject.get("source").asText() + " " + reject.get("text").asText()))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.rangeClosed(1, 4)
                .mapToObj(i -> "events.jsonl:%d00000 {\"line\":%d00000".formatted(i, i))
                .toList());
    assertThat(work.folder().resolve("reports/run.json")).hasContent(call.out());
  }

  @ParameterizedTest
  @CsvSource({"log, 3, true", "fail, 1, false"})
  void onErrorHasOtherChoices(String onError, int exitCode, boolean hasResults) throws IOException {
    Workspace.Call call =
        work.file("events.jsonl", "{}\nbroken").run(COPY + "on-error: " + onError);
    assertThat(call.exitCode()).isEqualTo(exitCode);
    assertThat(call.err())
        .contains(
            hasResults ? "wrote 1, dropped 0, rejected 1" : "events.jsonl:2: not a JSON object");
    assertThat(Files.exists(work.folder().resolve("out"))).isEqualTo(hasResults);
    assertThat(work.folder().resolve("out/_rejects")).doesNotExist();
  }

  @Test
  void overwriteReplacesResultsAndRejectsOnlyOnSuccess() throws IOException {
    work.file("events.jsonl", "{\"run\":1}\nbroken").run(COPY);
    work.file("events.jsonl", "{\"run\":2}\nbroken");
    assertThat(work.run(COPY).exitCode()).isEqualTo(2);
    assertThat(work.run(COPY + "on-error: fail", "--overwrite").exitCode()).isEqualTo(1);
    assertThat(work.lines("out")).containsExactly("{\"run\":1}");
    assertThat(work.folder().resolve("out/_SUCCESS")).exists();

    assertThat(work.file("events.jsonl", "{\"run\":3}").run(COPY, "--overwrite").exitCode())
        .isZero();
    assertThat(work.lines("out")).containsExactly("{\"run\":3}");
    assertThat(work.folder().resolve("out").toFile().list())
        .containsExactlyInAnyOrder("part-00000.jsonl", "_SUCCESS");
  }

  @Test
  void aBadTableLineStopsTheJobBeforeAnythingIsWritten() throws IOException {
    Workspace.Call call =
        work.file("events.jsonl", "{}")
            .file("t.csv", "k,v\na,1\nb,two\n")
            .run(
                COPY
                    + "tables: {t: {path: t.csv, key: k, columns: {v: int}}}\nsteps: [lookup: {table: t, key: k, take: v}]");
    assertThat(call.exitCode()).isEqualTo(1);
    assertThat(call.err())
        .startsWith("error: t.csv:3: `v`: \"two\" is not a number")
        .hasLineCount(1);
    assertThat(work.folder().resolve("out")).doesNotExist();
  }

  @Test
  void aSpreadsheetKeepsItsZerosAndRunsNoFormula() throws IOException {
    work.file("t.csv", "\uFEFFid,city\r\n007,Oslo\r\n7,=Rome()\r\n")
        .file("in/1.csv", "ID;note\n007;-1.50\n")
        .file("in/2.csv", "id,extra,note\n7,\"a,\"\"b\"\"\",@me\n");
    work.run(
        """
        tables: {t: {path: t.csv, key: id}}
        input: {path: in}
        steps: [lookup: {table: t, key: id, take: city, into: geo}]
        output: {path: out, format: csv}
        """,
        "--parallelism",
        "1");
    assertThat(work.lines("out"))
        .containsExactly(
            "id,note,extra,geo.city", "007,-1.50,,Oslo", "7,'@me,\"a,\"\"b\"\"\",'=Rome()");
  }

  @Test
  void csvColumnsChooseFromJson() throws IOException {
    work.file("events.json", "[{\"a\":{\"b\":1e400},\"c\":[1,\"é\"],\"d\":1}]")
        .run(
            "input: {path: events.json}\noutput: {path: out, format: csv, columns: [c, a.b, absent]}");
    assertThat(work.lines("out")).containsExactly("c,a.b,absent", "\"[1,\"\"é\"\"]\",1e400,");
  }

  @Test
  void eventsCanBeTyped() throws IOException {
    work.file("events.csv", "n,at\nNA,04.03.2024\nx,04.03.2024\n")
        .run(
            """
            input:
              path: events.csv
              time: {field: at, format: dd.MM.yyyy}
              nulls: [NA]
              columns: {n: int?, at: timestamp}
            output: {path: out}
            """);
    assertThat(work.lines("out")).containsExactly("{\"n\":null,\"at\":\"2024-03-04T00:00:00Z\"}");
    assertThat(work.records("out/_rejects").get(0).get("text").asText())
        .isEqualTo("{\"n\":\"x\",\"at\":\"04.03.2024\"}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"STREAMING", "BATCH"})
  void datedFilesAreSnapshotsOnAnyFileSystem(String mode) throws IOException {
    work.file("t/2024-01-01.csv", "k,v\na,1\nb,2\n")
        .file("t/2024-02-01.jsonl", "{\"k\":\"a\",\"v\":3}")
        .file(
            "events.jsonl",
            "{\"k\":\"b\",\"t\":\"2024-02-15\"}\n{\"k\":\"b\",\"t\":\"2024-01-15\"}");
    work.run(
        """
        tables: {t: {path: 'file://HERE/t/2024-*', key: k, history: snapshots}}
        input: {path: 'file://HERE/events.jsonl', time: t}
        steps: [lookup: {table: t, key: k, take: v}]
        output: {path: 'file://HERE/out'}
        flink: {execution: {runtime-mode: MODE}}
        """
            .replace("HERE", work.folder().toString())
            .replace("MODE", mode));
    assertThat(work.records("out").stream().map(event -> event.path("v").asText("absent")))
        .containsExactly("absent", "2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "2", "7"})
  void aTieHasOneWinnerAtAnyParallelism(String parallelism) throws IOException {
    work.file("t/a.csv", "k,t,v\nEUR,2024-01-01,1.10\n")
        .file("t/b.csv", "k,t,v\nEUR,2024-01-01,1.11\n");
    for (int file = 0; file < 20; file++) {
      work.file("in/" + file + ".csv", "k,t\nEUR,2024-01-01\n");
    }
    Workspace.Call call =
        work.run(
            """
            tables: {t: {path: t, key: k, history: changes, effective: t}}
            input: {path: in, time: t}
            steps: [lookup: {table: t, key: k, take: v}]
            output: {path: out}
            """,
            "--parallelism",
            parallelism);
    assertThat(work.records("out"))
        .hasSize(20)
        .allMatch(event -> event.get("v").asText().equals("1.11"));
    assertThat(call.err()).contains("t/a.csv:2 and t/b.csv:2");
  }

  @Test
  void noEventOutrunsALongTable() throws IOException {
    work.file(
            "t.csv",
            IntStream.range(0, 100_000)
                .mapToObj(i -> "x" + i + ",v\n")
                .collect(joining("", "k,v\n", "h9,Oslo")))
        .file("events.jsonl", "{\"k\":\"h9\"}")
        .run(
            COPY
                + "tables: {t: {path: t.csv, key: k}}\nsteps: [lookup: {table: t, key: k, take: v}]",
            "--parallelism",
            "3");
    assertThat(work.lines("out")).containsExactly("{\"k\":\"h9\",\"v\":\"Oslo\"}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"events.jsonl", "job.yaml", "out/report.json", "events.jsonl/report.json", "."})
  void aReportNeverTakesThePlaceOfData(String report) throws IOException {
    Workspace.Call call =
        work.file("events.jsonl", "{}").run(COPY, "--report", work.folder() + "/" + report);
    assertThat(call.exitCode()).isEqualTo(2);
    assertThat(work.folder().resolve("events.jsonl")).hasContent("{}");
    assertThat(work.folder().resolve("out")).doesNotExist();
  }

  @Test
  void aReportNeverTakesThePlaceOfAWatchedTable() throws IOException {
    work.file("events.jsonl", "{}")
        .file("t.csv", "k,v\n1,2")
        .run(
            COPY
                + "tables: {t: {path: t.csv, key: k, watch: 1s}}\nsteps: [lookup: {table: t, key: k, take: v}]",
            "--report",
            work.folder() + "/t.csv")
        .failed(2);

    assertThat(work.folder().resolve("t.csv")).hasContent("k,v\n1,2");
  }

  @Test
  void dotsAfterALinkLeadWhereTheSystemSays() throws IOException {
    work.file("events.jsonl", "{}").file("releases/v1/note", "");
    Files.createSymbolicLink(
        work.folder().resolve("current"), work.folder().resolve("releases/v1"));
    work.run(COPY.replace("path: out", "path: current/../out"));
    assertThat(work.lines("releases/out")).containsExactly("{}");
  }
}
