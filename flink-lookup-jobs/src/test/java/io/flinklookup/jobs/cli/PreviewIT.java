package io.flinklookup.jobs.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Previews, traces and hints. */
final class PreviewIT {
  private static final String JOB =
      """
      tables:
        t: {path: t.jsonl, key: k, history: changes, effective: from, strict-types: true}
      input: {path: e.jsonl, time: at}
      steps:
        - lookup: {table: t, key: k, take: [v], offset: -5m, on-miss: fail}
      output: {path: out}
      """;

  private Workspace work;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    work =
        new Workspace(folder)
            .file(
                "t.jsonl",
                """
        {"k":"Oslo","from":"2024-01-01","v":1}
        {"k":"Oslo","from":"2024-02-01","v":2}
        {"k":"007","from":"2024-01-01","v":3}
        {"k":8,"from":"2024-01-01","v":4}
        {"k":"1.5","from":"2024-01-01","v":5}
        """);
  }

  static Stream<Path> examples() throws IOException {
    try (Stream<Path> folders = Files.list(Path.of("../docs/examples"))) {
      return folders.toList().stream();
    }
  }

  @ParameterizedTest
  @MethodSource("examples")
  void previewAndRunAgreeOnEveryExample(Path example) throws IOException {
    PathUtils.copyDirectory(example, work.folder(), StandardCopyOption.REPLACE_EXISTING);
    org.apache.commons.io.FileUtils.deleteDirectory(work.folder().resolve("out").toFile());
    JsonNode preview = work.cli("preview ./job.yaml --limit 1000 --json").succeeded().report();
    assertThat(work.folder().resolve("out")).doesNotExist();
    JsonNode run = work.cli("run ./job.yaml --json").succeeded().report();
    assertThat(preview.findValues("results").stream().flatMap(JsonNode::valueStream))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(work.records("out"));
    Map.of("dropped", "dropped", "duplicate", "duplicates", "rejected", "rejected")
        .forEach(
            (fate, count) ->
                assertThat(
                        preview
                            .get("events")
                            .valueStream()
                            .filter(event -> event.get("fate").asText().equals(fate))
                            .count())
                    .isEqualTo(run.get(count).asLong()));
  }

  @Test
  void itShowsWhatEachStepDidAndHow() throws IOException {
    work.file(
        "e.jsonl",
        "{\"k\":\"Oslo\",\"at\":\"2024-02-01T00:04:00Z\",\"x\":1}\nnonsense\n{\"k\":\"Oslo\",\"at\":\"2023-01-01\"}\n{}\n");
    assertThat(
            work.call("preview", JOB, "--limit", "3", "--trace", "--columns", "k,v")
                .succeeded()
                .out())
        .startsWith(
            """
        e.jsonl:1  {"k":"Oslo"}
          lookup t by k: hit; v = 1
              lookup time: 2024-02-01T00:04:00Z from the field `at`, moved by the offset -5m
              hit in table `t` for key "Oslo" at 2024-01-31T23:59:00Z: t.jsonl:1, effective 2024-01-01T00:00:00Z
                version before: t.jsonl:1, effective 2024-01-01T00:00:00Z
                version after:  t.jsonl:2, effective 2024-02-01T00:00:00Z
          => {"k":"Oslo","v":1}

        e.jsonl:2
          input: rejected; not a JSON object
        """)
        .contains("not-yet; rejected", "`full-history: true`")
        .endsWith("3 events, 2 rejected, 1 written\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      "oslo"  | "Oslo", which differs in letter case (set `ignore-case: true`
      "Oslo " | "Oslo", which differs in the spaces around it (set `trim: true`
      "7"     | "007", which differs in leading zeros
      "8"     | "8", which differs in type
      "1.50"  | "1.5", which differs in the spelling of a number
      """)
  void previewGetAndRunGiveTheSameHint(String key, String hint) throws IOException {
    String event = "{\"k\":" + key + ",\"at\":\"2024-06-01\"}";
    assertThat(work.call("preview", JOB, "--trace", "--event", event).succeeded().out())
        .contains(hint);
    assertThat(
            work.cli("get t " + key.replace(" ", "\\u0020") + " --trace --job ./job.yaml")
                .failed(4))
        .contains(hint);
    assertThat(work.file("e.jsonl", event).run(JOB.replace("fail", "keep")).err()).contains(hint);
  }

  @Test
  void liveSourcesAreReadAsTheyNowStand() throws IOException {
    work.file("in/1.jsonl", "{\"k\":\"Oslo\",\"at\":\"2024-06-01\"}\n");
    String job =
        JOB.replace("true}", "true, watch: 1h, delay: 1d}")
            .replace("path: e.jsonl", "path: in, watch: 1h");
    assertThat(
            work.call("preview", job, "--json")
                .succeeded()
                .report()
                .at("/events/0/results/0/v")
                .asInt())
        .isEqualTo(2);
  }
}
