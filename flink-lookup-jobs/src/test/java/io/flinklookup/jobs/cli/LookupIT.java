package io.flinklookup.jobs.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each setting of a lookup writes. */
final class LookupIT {
  private static final String JOB =
      """
      tables:
        rates: {path: rates.csv, key: currency, history: changes, effective: from, columns: {rate: decimal?}}
        banks: {path: banks.jsonl, key: id}
      input: {path: events.jsonl, time: at}
      output: {path: out, audit: audit}
      steps:
      """;

  private Workspace work;

  @BeforeEach
  void writeTables(@TempDir Path folder) throws IOException {
    work =
        new Workspace(folder)
            .file(
                "rates.csv",
                "currency,from,rate,bank,a.b\nEUR,2024-01-01,1.10,7,x\nEUR,2024-01-02,1.20,7,y\nEUR,2024-01-03,,8,z\n")
            .file(
                "banks.jsonl",
                "{\"id\":7,\"name\":\"Seven\",\"address\":{\"city\":\"Oslo\"}}\n{\"id\":\"Oslo\",\"name\":\"City\"}\n");
  }

  @Test
  void timeSettings() throws IOException {
    String written =
        enrich(
            "{\"c\":\"EUR\",\"at\":\"2024-01-02\",\"booked\":1704067200}",
            "{table: rates, key: c, take: [{column: rate, as: now}], max-age: 0s}",
            "{table: rates, key: c, take: [{column: rate, as: past}], offset: -1ms}",
            "{table: rates, key: c, take: [{column: rate, as: future}], offset: 1d, fallback: never}",
            "{table: rates, key: c, take: [{column: rate, as: before}], inclusive: false}",
            "{table: rates, key: c, take: [{column: rate, as: then}], time: {field: booked, format: epoch-seconds}}",
            "{table: rates, key: c, take: [{column: rate, as: fixed}], as-of: 2024-01-01T12:00Z}",
            "{table: rates, key: c, take: [{column: bank, as: newest}], full-history: true}",
            "{table: rates, key: c, take: [{column: rate, as: stale}], offset: 2h, max-age: 1h, explain: why}");
    assertThat(written)
        .endsWith(
            """
            "now":1.20,"past":1.10,"future":null,"before":1.10,"then":1.10,"fixed":1.10,"newest":"8",\
            "why":{"outcome":"too-old","table":"rates","effective":"2024-01-02T00:00:00Z","source":"rates.csv:3"}}""");
  }

  @Test
  void stepsReadWhatEarlierOnesWrote() throws IOException {
    String written =
        enrich(
            "{\"p\":{\"c\":\"EUR\",\"rate\":0},\"at\":\"2024-01-01\",\"name\":\"old\"}",
            "{table: rates, key: p.c, take: [rate, bank, a.b], into: p}",
            "{table: banks, key: p.bank, take: [name, address, {column: address.city, as: geo.city}]}",
            "{table: banks, key: address.city, take: [{column: name, as: address.kind}]}");
    assertThat(written)
        .isEqualTo(
            """
            {"p":{"c":"EUR","rate":1.10,"bank":"7","a.b":"x"},"at":"2024-01-01","name":"Seven",\
            "address":{"city":"Oslo","kind":"City"},"geo":{"city":"Oslo"}}""");
  }

  @Test
  void fallbacks() throws IOException {
    String written =
        enrich(
            "{\"id\":9.0,\"name\":\"mine\"}",
            "{table: banks, key: id, take: [name, {column: id, as: a}], fallback: {a: [1, '2', NO, 007]}}",
            "{table: banks, key: absent, take: [{column: id, as: b}], fallback: null}",
            "{table: banks, key: id, take: [id, {column: id, as: c}], fallback-to-key: true}",
            "{table: banks, key: absent, take: [{column: id, as: d}], fallback-to-key: true}");
    assertThat(written)
        .isEqualTo(
            "{\"id\":9.0,\"name\":\"mine\",\"a\":[1,\"2\",\"NO\",\"007\"],\"b\":null,\"c\":9.0,\"d\":null}");
  }

  @ParameterizedTest
  @CsvSource({"keep, 6, 0, 1", "drop, 1, 5, 1", "reject, 1, 0, 6"})
  void everyEventIsAccountedFor(String onMiss, int written, int dropped, int rejected)
      throws IOException {
    work.file(
        "events.jsonl",
        """
        {"c":"EUR","at":"2024-01-02"}
        {"c":"NOK","at":"2024-01-02"}
        {"c":"EUR","at":"2023-01-02"}
        {"c":null,"at":"2024-01-02"}
        {"c":{},"at":"2024-01-02"}
        {"c":"EUR"}
        {"c":"EUR","at":"03/04/2024"}
        """);
    Workspace.Call call =
        work.run(
            JOB
                + "- lookup: {name: fx, table: rates, key: c, take: rate, on-miss: "
                + onMiss
                + "}");

    assertThat(call.exitCode()).isEqualTo(3);
    assertThat(
            Stream.of("read", "written", "dropped", "rejected")
                .map(count -> call.report().get(count).asInt()))
        .containsExactly(7, written, dropped, rejected);
    assertThat(call.report().at("/steps/0/misses").toString())
        .isEqualTo("{\"no-key\":1,\"bad-key\":1,\"no-time\":1,\"not-found\":1,\"not-yet\":1}");
    assertThat(call.err())
        .containsPattern("not-found +1 +14.3% +e.g. \"NOK\"")
        .doesNotContain("every lookup");
    assertThat(work.lines("out")).hasSize(written);
    assertThat(work.lines("audit"))
        .hasSize(5)
        .startsWith(
            """
            {"step":"fx","outcome":"not-found","table":"rates","key":"NOK",\
            "lookup-time":"2024-01-02T00:00:00Z","source":"events.jsonl:2"}""");
    List<JsonNode> rejects = work.records("out/_rejects");
    assertThat(rejects).hasSize(rejected);
    JsonNode last = rejects.get(rejected - 1);
    assertThat(Stream.of("step", "reason", "source").map(field -> last.get(field).asText()))
        .containsExactly("fx", "bad-time", "events.jsonl:7");
    assertThat(last.get("message").asText()).contains("`format`");
    assertThat(last.get("event").toString()).isEqualTo("{\"c\":\"EUR\",\"at\":\"03/04/2024\"}");
  }

  @Test
  void aRejectedMissIsNoErrorAndAllMissesEarnAWarning() throws IOException {
    Workspace.Call call =
        work.file("events.jsonl", "{\"id\":\"007\"}")
            .run(JOB + "- lookup: {table: banks, key: id, take: name, on-miss: reject}");
    assertThat(call.exitCode()).isZero();
    assertThat(call.err()).contains("warning: every lookup of step `lookup banks by id` missed");
  }

  @Test
  void aMissCanFailTheJobAndLeavesNothing() throws IOException {
    Workspace.Call call =
        work.file("events.jsonl", "{\"id\":7}\n{\"id\":8}")
            .run(JOB + "- lookup: {table: banks, key: id, take: name, on-miss: fail}");
    assertThat(call.exitCode()).isEqualTo(1);
    assertThat(call.err())
        .endsWith(
            "error: events.jsonl:2: step `lookup banks by id`: not-found in table `banks` for key \"8\" (`on-miss` is fail)\n");
    assertThat(work.folder().resolve("out")).doesNotExist();
    assertThat(work.folder().resolve("audit")).doesNotExist();
  }

  private String enrich(String event, String... lookups) throws IOException {
    Workspace.Call call =
        work.file("events.jsonl", event)
            .run(JOB + Stream.of(lookups).map(step -> "- lookup: " + step).collect(joining("\n")));
    assertThat(call.exitCode()).as(call.err()).isZero();
    return String.join("\n", work.lines("out"));
  }
}
