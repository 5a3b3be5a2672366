package io.flinklookup.jobs.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.flinklookup.core.model.NaiveDedup;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class DedupJobIT {
  private static final String JOB =
      """
    input: {path: in, time: {field: t, format: epoch-seconds}%s}
    steps:
      - dedup: {%s}
    output: {path: out, audit: audit}
    """;

  private Workspace work;

  @BeforeEach
  void open(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  @ParameterizedTest
  @CsvSource({"1, false, STREAMING", "3, true, STREAMING", "2, false, BATCH"})
  void theOrderOfFilesAndRowsMattersOnlyInTies(String parallelism, boolean extend, String mode)
      throws IOException {
    List<NaiveDedup.Event> shuffled =
        new ArrayList<>(NaiveDedup.randomEvents(new Random(1), 6_000, 25, 5));
    Collections.shuffle(shuffled, new Random(2));
    List<NaiveDedup.Event> events =
        IntStream.range(0, shuffled.size())
            .mapToObj(
                id -> new NaiveDedup.Event(id, shuffled.get(id).key(), shuffled.get(id).time()))
            .toList();
    for (int file = 0; file < 6; file++) {
      work.file(
          "in/" + file + ".jsonl",
          events.subList(file * 1_000, file * 1_000 + 1_000).stream()
              .map(
                  event ->
                      "{\"id\":%d,\"t\":%d%s}\n"
                          .formatted(
                              event.id(),
                              event.time(),
                              event.key() == null ? "" : ",\"k\":\"" + event.key() + "\""))
              .collect(joining()));
    }
    Workspace.Call call =
        work.run(
            JOB.formatted("", "key: [k, absent], within: 9s, extend: " + extend)
                + "flink: {execution.runtime-mode: "
                + mode
                + "}",
            "-p",
            parallelism);

    List<Integer> expected = new NaiveDedup(9, extend).byEventTime(events);
    assertThat(work.records("out").stream().map(event -> event.get("id").asInt()).sorted().toList())
        .as(call.err())
        .isEqualTo(expected);
    assertThat(call.report().get("duplicates").asInt())
        .isEqualTo(events.size() - expected.size())
        .isEqualTo(work.lines("audit").size());
    assertThat(call.err()).contains("since nulls equal each other");
  }

  @Test
  void eventsThatCannotBeJudgedAreRejectedUnlessTheClockJudges() throws IOException {
    work.file(
        "in/a.jsonl",
        "{\"k\":7,\"t\":9}\n{\"k\":7.0,\"t\":11}\n{\"k\":\"7\",\"t\":19}\n{\"k\":7}\n{\"k\":7,\"t\":\"x\"}\n{\"k\":[],\"t\":1}\n");
    assertThat(work.run(JOB.formatted("", "key: k, within: 10s")).exitCode()).isEqualTo(3);
    assertThat(work.records("out"))
        .extracting(event -> event.get("t").asInt())
        .containsExactly(9, 19);
    assertThat(work.lines("audit"))
        .singleElement()
        .asString()
        .contains("\"duplicate\"", "in/a.jsonl:2");
    assertThat(work.records("out/_rejects"))
        .extracting(reject -> reject.get("reason").asText())
        .containsExactlyInAnyOrder("no-time", "bad-time", "bad-key");
    assertThat(
            work.run(JOB.formatted("", "key: k, within: forever, clock: processing"), "--overwrite")
                .report()
                .get("duplicates")
                .asInt())
        .isEqualTo(4);
  }

  @Test
  void aWatchedInputWaitsForItsDelayAndAnotherKeyCannotCarryOn() throws Exception {
    assertThat(
            work.file("in/.keep", "")
                .call("validate", JOB.formatted(", watch: 50ms", "key: k, within: 10s"))
                .err())
        .contains("needs `delay`");
    String job = JOB.formatted(", watch: 50ms, delay: 20s", "key: k, within: 10s") + LiveRun.OFTEN;
    assertThat(work.call("validate", job.replace("steps:", "steps:\n  - set: {t: .u}")).err())
        .contains("no step may write that field");
    work.file("in/1.jsonl", "{\"k\":9,\"t\":7000000000}\n{\"k\":1,\"t\":5}\n{\"k\":1,\"t\":50}\n");
    JsonNode stopped;
    try (var run = new LiveRun(work, job, "-p", "2")) {
      run.await(1, () -> work.lines("out"));
      stopped = run.stop().report();
    }
    assertThat(stopped.get("held").asInt()).isEqualTo(2);
    String savepoint = stopped.get("savepoint").asText();
    assertThat(
            new LiveRun(work, job.replace("key: k", "key: t"), "--from-savepoint", savepoint)
                .end()
                .err())
        .contains("To start such steps afresh");
    work.file("in/2.jsonl", "{\"k\":1,\"t\":45}\n{\"k\":2,\"t\":29}\n{\"k\":3,\"t\":99}\n");
    try (var run = new LiveRun(work, job, "-p", "3", "--from-savepoint", savepoint)) {
      assertThat(run.await(2, () -> work.records("out")))
          .extracting(event -> event.get("t").asInt())
          .containsExactlyInAnyOrder(5, 45);
      assertThat(run.await(1, () -> work.records("out/_rejects")).get(0).get("reason").asText())
          .isEqualTo("late");
      savepoint = run.stop().report().get("savepoint").asText();
    }
    String afresh =
        job.replace("key: k", "key: t")
            .replace("200ms", "200ms, execution.state-recovery.ignore-unclaimed-state: true");
    work.file("in/3.jsonl", "{\"t\":200}\n{\"t\":300}\n");
    try (var run = new LiveRun(work, afresh, "--from-savepoint", savepoint)) {
      run.await(3, () -> work.lines("out"));
      assertThat(run.stop().err()).contains("a step that was started afresh", "to carry on: ");
    }
  }
}
