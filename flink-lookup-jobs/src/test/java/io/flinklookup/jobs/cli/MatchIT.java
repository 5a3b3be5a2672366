package io.flinklookup.jobs.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every kind of match, in jobs and in {@code get}. */
final class MatchIT {
  private static final String TABLES =
      """
      tables:
        context: {path: context.csv, key: k}
        cards: {path: cards.csv, key: k}
        users: {path: users.csv, key: k, history: changes, effective: t LIVE}
        pairs: {path: pairs.csv, key: [a, b]}
        nets: {path: nets.csv, key: k, match: cidr}
      input: {path: e.jsonl, time: t}
      output: {path: out}
      """;
  private static final String LIVE = ", watch: 50ms, delay: 0s";

  private Workspace work;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    work =
        new Workspace(folder)
            .file("context.csv", "k,v\n0,own\n")
            .file("cards.csv", "k,user\n0,u1\n1,u1\n2,u2\n63,u1\n")
            .file("users.csv", "k,t,v\nu1,2024-01-01,old\nu1,2024-02-01,new\n")
            .file("pairs.csv", "a,b,v\n1,x,1x\n2,x,2x\n2,y,2y\n")
            .file("nets.csv", "k,v\n10.0.0.0/8,corp\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", LIVE})
  void theFirstHitWinsAndAMissSaysWhere(String live) throws IOException {
    List<JsonNode> events =
        run(
            live,
            "table: [context, cards/users], key: k, take: [v], explain: why",
            "\"k\":0",
            "\"k\":1",
            "\"k\":2",
            "\"k\":3");
    assertThat(events)
        .extracting(event -> event.path("v").asText() + "@" + event.at("/why/table").asText())
        .containsExactly("own@context", "old@users", "@users", "@cards");
    assertThat(events.get(2).at("/why/tried").toString().replace("\"", ""))
        .isEqualTo(
            "[{table:context,key:2,outcome:not-found},{table:cards,key:2,outcome:hit},{table:users,key:u2,outcome:not-found}]");
    assertThat(work.cli("get context,cards/users 1 --job ./job.yaml").out()).contains("new");
    assertThat(work.cli("get cards/users 2 --job ./job.yaml").failed(4))
        .contains("then not-found in table `users` for key \"u2\"");
  }

  @Test
  void arraysGiveTheirProductTheFirstOutermost() throws IOException {
    String many = IntStream.range(0, 101).boxed().toList().toString();
    String[] events = {
      "\"a\":[1,2],\"b\":[{\"n\":\"x\"},{\"n\":\"y\"},{}]",
      "\"a\":[],\"b\":[]",
      "\"a\":[1]",
      "\"a\":1,\"b\":[]",
      "\"a\":" + many + ",\"b\":" + many
    };
    assertThat(run("", "table: pairs, key: ['a[]', 'b[].n'], take: [v], explain: why", events))
        .extracting(event -> event.path("v") + event.at("/why/outcome").asText())
        .containsExactly(
            "[\"1x\",null,null,\"2x\",\"2y\",null]", "[]", "no-key", "bad-key", "bad-key");
    assertThat(
            run("", "table: context, key: 'a[]', take: [v], fallback-to-key: true", "\"a\":[0,7]")
                .get(0)
                .get("v"))
        .hasToString("[\"own\",7]");
    assertThat(work.cli("get pairs [1,2] y --each --job ./job.yaml").out())
        .startsWith("[null,{\"a\":\"2\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", LIVE})
  void aBitmapGivesItsHitsLowestFirst(String live) throws IOException {
    assertThat(
            run(
                live,
                "table: [context, cards/users], key: k, bits: true, take: [v]",
                "\"k\":7",
                "\"k\":\"0x8000000000000001\"",
                "\"k\":0",
                "\"k\":18446744073709551616"))
        .extracting(event -> event.path("v").toString())
        .containsExactly("[\"own\",\"old\"]", "[\"own\",\"old\"]", "[]", "");
    assertThat(work.cli("get cards 0xc --bits --job ./job.yaml").out())
        .isEqualTo("[{\"k\":\"2\",\"user\":\"u2\"}]\n");
  }

  @Test
  void aKeyedTableGetsEventsByTheKeyAsItCompares() throws IOException {
    assertThat(
            run(
                LIVE + ", placement: keyed, ignore-case: true, trim: true",
                "table: users, key: k, take: [v], direction: forward, max-age: 30d",
                "\"k\":\"U1\"",
                "\"k\":\" u1\"",
                "\"k\":\"U1 \""))
        .extracting(event -> event.path("v").asText())
        .containsExactly("new", "new", "new");
    assertThat(work.cli("get users U1 --at 2024-01-20 --direction nearest --job ./job.yaml").out())
        .contains("new");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      , watch: 1s, delay: 0s, placement: keyed, match: glob | table: users, key: k                     | lie elsewhere
      , watch: 1s, delay: 0s, placement: keyed              | table: cards/users, key: k               | needs `placement: broadcast`
      , watch: 1s, delay: 0s                                | table: users, key: k, direction: nearest | needs `max-age`
      , match: range                                        | table: users, key: k                     | needs two columns
      , match: cidr, ignore-case: true                      | table: users, key: k                     | has no effect
      , trim: true                                          | table: cards/pairs, key: k               | a key of one column
      , trim: true                                          | table: nets, key: k, direction: forward  | has no `history`
      , trim: true                                          | table: cards, key: "k[]", bits: true     | holds the bitmap
      , trim: true                                          | table: [context, cards], key: k          | has no column "v"
      """)
  void whatCannotWorkIsRefusedWithTheReason(String table, String step, String reason)
      throws IOException {
    assertThat(
            work.file("e.jsonl", "")
                .call(
                    "validate",
                    TABLES.replace(" LIVE", table) + "steps: [lookup: {take: [v], " + step + "}]")
                .failed(2))
        .contains(reason);
  }

  @ParameterizedTest
  @CsvSource({
    "asn-v4-20140513.csv.gz, expected-v4.csv, 9998",
    "asn-v6-20151101.csv.gz, expected-v6.csv, 5"
  })
  void prefixesGivePyasnsOwnAnswers(String prefixes, String expected, int count)
      throws IOException {
    Path data = Workspace.publicData("bgp-cidr");
    work.run(
            "{tables: {t: {path: '%s', key: cidr, match: cidr}}, input: {path: '%s'}, steps: [lookup: {table: t, key: ip, take: [{column: asn, as: found}], fallback: null, warn: false}], output: {path: out}}"
                .formatted(data.resolve(prefixes), data.resolve(expected)))
        .succeeded();
    assertThat(work.records("out"))
        .hasSize(count)
        .allMatch(event -> event.get("found").equals(event.get("asn")));
  }

  private List<JsonNode> run(String live, String step, String... events) throws IOException {
    work.file(
        "e.jsonl",
        IntStream.range(0, events.length)
            .mapToObj(i -> "{\"n\":" + i + ",\"t\":\"2024-01-15\"," + events[i] + "}\n")
            .collect(joining()));
    work.run(
            TABLES.replace(" LIVE", live) + "steps: [lookup: {warn: false, " + step + "}]",
            "--overwrite")
        .succeeded();
    return work.records("out").stream()
        .sorted(Comparator.comparingInt(event -> event.get("n").asInt()))
        .toList();
  }
}
