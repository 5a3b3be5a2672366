package io.flinklookup.jobs.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class JqIT {
  private static final String JOB =
      """
    tables:
      rates: {path: rates.csv, key: currency, history: changes, effective: from, columns: {rate: decimal}}
      cells: {path: cells.csv, key: [x, y]}
    input: {path: e.jsonl, time: t}
    steps:
    %s
    output: {path: out}
    """;

  private Workspace work;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    work =
        new Workspace(folder)
            .file("rates.csv", "currency,from,rate\nEUR,2020-01-01,1.10\nEUR,2021-01-01,1.20\n")
            .file("cells.csv", "x,y,name\n1,2,b1\n")
            .file("e.jsonl", "{}");
  }

  @Test
  void setGoesLeftToRightAndLooksUpAndLeavesTheRestAsItCame() throws IOException {
    work.file(
        "e.jsonl",
        "{\"c\": \"EUR\", \"t\":\"2020-06-01\",\"big\":12345678901234567890.10}\n{\"c\":\"NOK\",\"t\":\"2020-06-01\"}\n");
    JsonNode report =
        work.run(
                JOB.formatted(
                    """
    - set:
        then: lookup("rates"; .c).rate
        twice: (.then // 0) * 2
        r.newest: lookup_hash_map("rates"; .c; "rate")
        r.later: lookup("rat" + "es"; .c; "2021-01-01") | .from
        cell: lookup("cells"; [1, "2"]).name
        copy: '[.big, .r.later]'
    - where: .r.newest != null"""))
            .report();
    assertThat(work.lines("out"))
        .containsExactly(
            "{\"c\": \"EUR\", \"t\":\"2020-06-01\",\"big\":12345678901234567890.10,\"then\":1.10,\"twice\":2.2,\"r\":{\"newest\":1.20,\"later\":\"2021-01-01\"},\"cell\":\"b1\",\"copy\":[12345678901234567890.10,\"2021-01-01\"]}");
    assertThat(report.at("/steps/0/misses/not-found").asInt()).isEqualTo(3);
    assertThat(report.get("dropped").asInt()).isOne();
  }

  @Test
  void transformAddsAndDropsEventsAndTheCountsAddUp() throws IOException {
    work.file(
        "e.jsonl",
        "{\"n\":1e400,\"items\":[{\"x\":1},{\"x\":2},{\"x\":3}]}\n{\"items\":[]}\n{\"items\":7}\n");
    Workspace.Call call =
        work.run(
            JOB.formatted(
                "- transform: '.items[] as $item | del(.items) + $item + {y: 2}'\n- lookup: {table: cells, key: [x, y], take: name, on-miss: drop}"));
    assertThat(work.lines("out")).containsExactly("{\"n\":1e400,\"x\":1,\"y\":2,\"name\":\"b1\"}");
    assertThat(call.err()).contains("read 3 events, added 2, wrote 1, dropped 3, rejected 1");
    assertThat(work.lines("out/_rejects"))
        .singleElement()
        .asString()
        .contains("jq-error", "Cannot iterate", "e.jsonl:3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "- where: 'try ([range(1e18)] | length) catch true'#limit of 1,000,000 steps",
        "- where: 'def f(n): if n == 0 then empty else f(n - 1), f(n - 1) end; 1 as $x | [f(40)]'#cut off",
        "- where: 'until(false; .)'#cut off",
        "- set: {a.b: 'reduce range(255) as $i (0; [.])'}#nested deeper",
        "- transform: '1'#an event is an object",
        "- set: {a: '1', b: '1, 2'}#gave 2 values",
        "- set: {a: 'reduce range(300) as $i (0; [.])'}#nested deeper",
        "- where: '\"a\" | test(\"(\")'#jq-error"
      })
  void aProgramThatFailsOrNeverEndsRejectsItsEventAsItCame(String step, String cause)
      throws IOException {
    assertThat(work.run(JOB.formatted(step)).exitCode()).isEqualTo(3);
    assertThat(work.lines("out/_rejects"))
        .singleElement()
        .asString()
        .contains(cause)
        .endsWith("\"event\":{}}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "- where: .a == == 1#job.yaml:6:10: not valid jq: unexpected \"==\" at line 1, column 7",
        "- where: lookup(\"ratse\"; .c)#job.yaml:6:10: unknown table \"ratse\"; did you mean \"rates\"",
        "- where: lookup_hash_map(\"rates\"; .c; \"rat\")#job.yaml:6:10: rates.csv has no column \"rat\"",
        "- where: lookup(\"rates\", .c)#only lookup/2 and lookup/3",
        "- set: {state: open}#text needs double quotes",
        "- transform: {a: .b}#put single quotes",
        "- {where: .a, set: {a: .b}}#start each with its own"
      })
  void aMistakeInAProgramIsOneOfTheJobFile(String step, String message) throws IOException {
    Workspace.Call call = work.call("validate", JOB.formatted(step));
    assertThat(call.exitCode()).isEqualTo(2);
    assertThat(call.err()).contains(message);
  }
}
