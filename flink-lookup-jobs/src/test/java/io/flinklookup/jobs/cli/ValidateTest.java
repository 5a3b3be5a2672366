package io.flinklookup.jobs.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class ValidateTest {
  private static final String JOB =
      """
      tables:
        rates: {path: rates.csv, key: currency, history: changes, effective: from}
        banks: {path: banks.jsonl, key: id}
      input: {path: in/events.csv, time: at}
      steps:
        - lookup: {table: rates, key: c, take: [rate]}
      output: {path: out}
      """;

  private Workspace work;

  @BeforeEach
  void writeFiles(@TempDir Path folder) throws IOException {
    work =
        new Workspace(folder)
            .file("rates.csv", "currency,from,rate\nEUR,2024-01-01,1.1\n")
            .file("banks.jsonl", "{\"id\":1,\"name\":\"One\"}")
            .file("in/events.csv", "c,at\n");
  }

  @Test
  void aGoodJobIsDescribedAndNothingIsWritten() throws IOException {
    Workspace.Call call = work.call("validate", JOB);
    assertThat(call.exitCode()).isZero();
    assertThat(call.out())
        .contains("is valid", "table rates: 1 row, 1 key, 0 duplicates", "step: lookup rates by c");
    assertThat(call.err()).contains("table `banks`: no step uses it");
    assertThat(work.folder().resolve("out")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          table: rates       | table: rate                                | 6:21: unknown table "rate"; did you mean "rates"?
          [rate]             | []                                         | 6:42: `take` is empty
          [rate]             | [rte]                                      | 6:43: rates.csv has no column "rte"; did you mean "rate"?
          [rate]             | [rate, {column: from, as: rate}]           | 6:49: this step already writes `rate`
          [rate]             | [rate], explain: rate.why                  | this step already writes `rate`
          [rate]             | [rate], maxage: 1h                         | 6:50: unknown key "maxage"; did you mean "max-age"?
          [rate]             | [rate], max-age: 60                        | "60" is not a duration
          [rate]             | [rate], max-age: -1h                       | cannot be negative
          [rate]             | [rate], on-miss: skip                      | unknown `on-miss` "skip"
          [rate]             | [rate], on-miss: drop, fallback: 0         | needs `on-miss: keep`
          [rate]             | [rate], fallback: {rat: 0}                 | "rat" is not a taken field
          [rate]             | [rate], fallback: 0, fallback-to-key: true | both say what a miss writes
          [rate]             | [rate], as-of: 2024-01-01, offset: 1h      | `offset` has no effect with `as-of`
          [rate]             | [rate], as-of: yesterday                   | not an ISO 8601 time
          [rate]             | [rate], warn: no                           | must be true or false
          [rate]             | [rate], key: d                             | `key` is already set on line 6
          [rate]             | [rate                                      | not valid YAML
          key: c,            | 'key: [c, at],'                            | `key` needs 1 field
          key: c,            | ''                                         | `key` is missing
          key: c,            | 'key: cur,'                                | 6:33: in/events.csv has no column "cur"
          table: rates       | 'table: banks, max-age: 1h'                | has no `history`
          ', time: at'       | ''                                         | nothing says when to read it
          time: at           | 'time: {field: at, zone: Oslo}'            | unknown zone "Oslo"
          'history: changes,'| ''                                         | `effective` needs `history: changes` or
          ', effective: from'| ''                                         | `effective` is missing
          history: changes   | 'history: snapshots, until: from'          | `until` has no place in snapshots
          path: rates.csv    | path: gone.csv                             | 2:17: gone.csv: no such file
          path: rates.csv    | 'path: "${UNSET_IN_TESTS}/rates.csv"'      | the environment variable UNSET_IN_TESTS is not set
          path: rates.csv    | path: job.yaml                             | set `format`
          path: out          | path: in                                   | overlaps the input
          path: out          | 'path: out, audit: .'                      | overlaps table `rates`
          path: out          | 'path: out, audit: out/misses'             | overlaps another of the output
          path: in/events.csv| 'path: "**/*.csv"'                         | overlaps the input
          path: out          | 'path: out, columns: [c]'                  | needs `format: csv`
          path: out          | path: ~/out                                | write ${HOME}
          path: out          | 'path: out, audit: out/_SUCCESS'           | may not hold
          path: out          | path: banks.jsonl/..                       | overlaps
          '{path: out}'      | '&a {<<: *a}'                              | cannot be merged into itself
          output:            | outptu:                                      | `output` is missing
          """)
  void aMistakeIsNamedWithItsPlace(String right, String wrong, String message) throws IOException {
    Workspace.Call call = work.call("validate", JOB.replace(right, wrong));
    assertThat(call.exitCode()).isEqualTo(2);
    assertThat(call.err()).contains(message);
    assertThat(call.err().lines()).allMatch(line -> line.matches("error: job.yaml:\\d+:\\d+: .*"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"validate", "run"})
  void allMistakesComeAtOnceInOrder(String command) throws IOException {
    String job =
        JOB.replace("key: id", "key: id, duplicate: last").replace("[rate]", "[rte], offset: soon")
            + "on-error: ignore";
    assertThat(work.call(command, job).err().lines().map(line -> line.split(" ", -1)[1]))
        .containsExactly("job.yaml:3:39:", "job.yaml:6:43:", "job.yaml:6:57:", "job.yaml:8:11:");
  }

  @Test
  void csvOutputOfJsonEventsMustNameItsColumns() throws IOException {
    Workspace.Call call =
        work.call(
            "validate", "input: {path: banks.jsonl}\noutput: {path: out, format: csv}", "--json");
    assertThat(call.report().get("valid").asBoolean(true)).isFalse();
    assertThat(call.report().at("/errors/0").asText()).contains("CSV output needs `columns`");
  }

  @Test
  void environmentVariablesAreRead() throws IOException {
    assertThat(
            work.call(
                    "validate", JOB.replace("- lookup:", "- name: '${PATH} $${PATH}'\n    lookup:"))
                .out())
        .contains("step: " + System.getenv("PATH") + " ${PATH}");
  }

  @Test
  void aStepIsNamedByWhatItDoesAndNotWhereItStands() throws IOException {
    String job =
        JOB.replace(
            "output:",
            "  - lookup: {table: rates, key: c, take: {column: rate, as: before}, offset: -1d}\noutput:");
    assertThat(work.call("validate", job).out())
        .contains("step: lookup rates by c for rate", "step: lookup rates by c for before");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "parallelism.default: abc",
        "parallelism: {default: 0}",
        "execution.runtime-mode: x",
        "execution.checkpointing.interval: soon"
      })
  void aBadValueOfAFlinkOptionIsAMistake(String option) throws IOException {
    assertThat(work.call("validate", JOB + "flink: {" + option + "}").err())
        .matches("error: job.yaml:8:\\d+: Flink cannot take .*\n");
  }

  @Test
  void mapsCanBeMerged() throws IOException {
    String job =
        JOB.replace("rates: {", "rates: &r {")
            .replace("banks: {path: banks.jsonl, key: id}", "all: {<<: *r, key: rate}");
    assertThat(work.call("validate", job.replace("table: rates", "table: all")).out())
        .contains("table all: 1 row");
  }

  @Test
  void aFolderThatNoRunCouldUseIsAMistake() throws IOException {
    assertThat(work.file("out/mine.txt", "").call("validate", JOB).err())
        .contains("job.yaml:7:16: ", "which no run wrote");
  }

  @Test
  void resultsCannotComeBackThroughALink() throws IOException {
    work.file("out/part-00000.csv", "c,at\n");
    Files.createSymbolicLink(work.folder().resolve("in/link"), work.folder().resolve("out"));
    assertThat(work.call("validate", JOB.replace("in/events.csv", "in")).err())
        .contains("a link puts it in this folder");
  }

  @Test
  void aContinuousJobCannotRunInBatchMode(@TempDir Path folder) throws IOException {
    assertThat(
            new Workspace(folder)
                .file("in/a.jsonl", "{}")
                .call(
                    "validate",
                    "input: {path: in, watch: 1s}\noutput: {path: out}\nflink: {execution.runtime-mode: batch}")
                .failed(2))
        .contains("job.yaml:3:1: BATCH mode takes no checkpoints");
  }
}
