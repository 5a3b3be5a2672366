package io.flinklookup.core.match;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.loaded.LoadedTable;
import io.flinklookup.core.loaded.Row;
import io.flinklookup.core.loaded.TestTable;
import io.flinklookup.core.model.NaiveMatch;
import io.flinklookup.core.model.NaiveTable;
import io.flinklookup.core.resolver.Direction;
import io.flinklookup.core.resolver.LookupOptions;
import io.flinklookup.core.resolver.LookupTime;
import io.flinklookup.core.resolver.Resolution;
import io.flinklookup.core.resolver.Resolver;
import io.flinklookup.core.table.History;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class MatchTest {
  private static final int SPAN = 20;

  @Property(seed = "7", tries = 1500)
  void everyMatchAgreesWithTheModelUnderEveryHistory(
      @ForAll Match match,
      @ForAll History history,
      @ForAll Direction direction,
      @ForAll long seed) {
    var random = new Random(seed);
    NaiveMatch keys = NaiveMatch.random(random, match, 10);
    List<NaiveTable.Line> lines =
        IntStream.range(0, 25)
            .mapToObj(i -> NaiveTable.randomLine(random, history, 10, SPAN, "" + i))
            .toList();
    var model = new NaiveTable(history, lines, false);
    LoadedTable table =
        (history == History.CHANGES ? TestTable.withEnds() : TestTable.of(history))
            .key(keys.columns().toArray(String[]::new))
            .matching(Matching.PLAIN.with(match))
            .file("t.csv", keys.csv(lines))
            .load();
    for (int probe = 0; probe < NaiveMatch.PROBES; probe += 1 + random.nextInt(2)) {
      long time = random.nextLong(-3, SPAN + 8);
      Long maxAge = random.nextBoolean() ? null : random.nextLong(6);
      boolean inclusive = random.nextBoolean();
      var options =
          new LookupOptions(
              new LookupTime.OfEvent(0),
              maxAge == null ? LookupOptions.ANY_AGE : maxAge * TestTable.SECOND,
              inclusive,
              direction,
              false);
      Resolution<Row> found =
          Resolver.resolve(table, Key.of(keys.probe(probe)), time * TestTable.SECOND, options);
      assertThat(
              found.outcome().label()
                  + (found.row() == null ? "" : " " + found.row().value(0).text()))
          .as("%s at %d with %s in%n%s", keys.probe(probe), time, options, keys.csv(lines))
          .isEqualTo(
              keys.answer(probe, key -> model.answer(key, time, maxAge, inclusive, direction)));
    }
  }

  @Test
  void whenANarrowNetworkIsDeletedTheWiderAnswersAgain() {
    List<String> rows =
        new ArrayList<>(
            List.of("10.0.0.0/8,0,,,corp", "10.4.0.0/16,0,,,lab", "10.4.0.0/16,50,,D,"));
    for (int turn = 0; turn < rows.size(); turn++) {
      Collections.rotate(rows, 1);
      LoadedTable table =
          TestTable.withEnds()
              .matching(Matching.PLAIN.with(Match.CIDR))
              .file("t.csv", NaiveTable.CSV_HEADER + String.join("\n", rows))
              .load();
      assertThat(
              List.of(
                  TestTable.answer(table, "10.4.1.1", 10 * TestTable.SECOND),
                  TestTable.answer(table, "10.4.1.1", 60 * TestTable.SECOND),
                  TestTable.answer(table, "10.5.0.1", 10 * TestTable.SECOND)))
          .containsExactly("lab", "corp", "corp");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      RANGE | -10,-1,cold;0,9223372036854775807,warm | -10 -1 0 9223372036854775807 9223372036854775808 -0.5 | cold cold warm warm not-found not-found
      RANGE | 9007199254740993,9007199254740993,one;0.1,0.30,small | 9007199254740992 9007199254740993 0.3 0.30000000000000000001 | not-found one small not-found
      RANGE | -inf,0,low;5,Infinity,high;-Infinity,inf,any | -1e300 1 1e400 Infinity NaN x | low any high high bad-key bad-key
      RANGE | 10.0.0.1,10.0.0.9,v4;2001:db8::1,2001:db8::2,v6 | 167772161 ::ffff:10.0.0.9 2001:DB8:0::2 2001:db8::3 | v4 v4 v6 not-found
      CIDR  | 0.0.0.0/0,all;::ffff:10.0.0.0/104,ten;10.1.1.1,host | 10.1.1.1 10.1.1.2 ::ffff:a01:101 11.0.0.0 ::1 | host ten host all not-found
      CIDR  | ::/0,all;2001:db8::/127,pair | 2001:db8::1 2001:db8::2 ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff 1.2.3.4 | pair all all not-found
      CIDR  | 127.0.0.0/8,self | localhost 127.1 127.0.0.01 127.0.0.256 2130706433 fe80::1%1 abc:def | bad-key bad-key bad-key bad-key bad-key bad-key bad-key
      GLOB  | db[0-9],db;db[^0-9],other;x[!0-9],x;[*],star;*é?,accent;*mid*,mid | db1 dbx * cafés amidst db xy x1 | db other star accent mid not-found x not-found
      """)
  void boundsAndForms(Match match, String rows, String probes, String answers) {
    LoadedTable table = load(Matching.PLAIN.with(match), rows);
    assertThat(
            Stream.of(probes.split(" ", -1))
                .map(probe -> TestTable.answer(table, probe, 0))
                .collect(joining(" ")))
        .isEqualTo(answers);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      RANGE | 1,2,a;5,4,b          | is reversed
      RANGE | 1,2,a;x,4,b          | neither a number nor an IP address
      RANGE | 1,2,a;1.2.3.4,::1,b  | only one IPv6 bound
      CIDR  | ::/0,a;10.0.0.0/33,b | is not a network
      CIDR  | ::/0,a;10.0.0.1/8,b  | the network starts at 10.0.0.0
      GLOB  | a,a;b[,b             | never closes
      """)
  void aBadKeyFailsTheLoadWithItsLine(Match match, String rows, String cause) {
    assertThatThrownBy(() -> load(Matching.PLAIN.with(match), rows))
        .hasMessageStartingWith("t.csv:3: ")
        .hasMessageContaining(cause);
  }

  @Test
  void letterCaseIsIgnoredInEveryLocale() {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr"));
    try {
      LoadedTable table =
          load(
              Matching.PLAIN.with(Match.GLOB).ignoringCase().trimming(),
              "db1.corp,DB;*.corp,Office;wiki.*.é,Wiki;STRASSE,Street");
      assertThat(
              Stream.of("DB1.CORP", "WIKI.corp", "wikiXcorp", "\u00a0WIKI.x.É ", "straße")
                  .map(key -> TestTable.answer(table, key, 0)))
          .containsExactly("DB", "Office", "not-found", "Wiki", "Street");
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void strictTypesKeepNumbersApartFromText() {
    LoadedTable table =
        TestTable.of(History.STATIC)
            .matching(Matching.PLAIN.withStrictTypes())
            .file("t.jsonl", "{\"k\":7,\"v\":\"number\"}\n{\"k\":\"7\",\"v\":\"text\"}")
            .load();
    assertThat(
            Stream.of(7.0, "7")
                .map(
                    key ->
                        Resolver.resolve(table, Key.ofValue(key), 0, LookupOptions.DEFAULT)
                            .row()
                            .value(0)
                            .text()
                            .toString()))
        .containsExactly("number", "text");
  }

  private static LoadedTable load(Matching matching, String rows) {
    boolean range = matching.match() == Match.RANGE;
    return TestTable.of(History.STATIC)
        .key(range ? new String[] {"k", "last"} : new String[] {"k"})
        .matching(matching)
        .file("t.csv", (range ? "k,last,v\n" : "k,v\n") + rows.replace(';', '\n'))
        .load();
  }

  @Test
  void aReversedSetIsRefused() {
    assertThatThrownBy(() -> Matching.PLAIN.with(Match.GLOB).stored(Key.of("a[z-a]")))
        .hasMessageContaining("reversed range");
  }
}
