package io.flinklookup.core.resolver;

import static io.flinklookup.core.loaded.TestTable.SECOND;
import static io.flinklookup.core.loaded.TestTable.answer;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.loaded.LoadedTable;
import io.flinklookup.core.loaded.Row;
import io.flinklookup.core.loaded.TestTable;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.Table;
import io.flinklookup.core.time.Times;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Timelines, probed one nanosecond either side of each boundary. */
final class ResolverTest {
  @ParameterizedTest
  @ValueSource(strings = {"123", "132", "213", "231", "312", "321"})
  void theOrderOfRowsDoesNotMatter(String order) {
    String rows =
        order.chars().mapToObj(digit -> "A,%c0,%c\n".formatted(digit, digit)).collect(joining());
    LoadedTable table = TestTable.of(History.CHANGES).file("t.csv", "k,t,v\n" + rows).load();
    assertThat(answer(table, "A", 25 * SECOND)).isEqualTo("2");
    assertThat(around(table, "A", 10)).containsExactly("not-yet", "1", "1");
    assertThat(around(table, "A", 30)).containsExactly("2", "3", "3");
  }

  @Test
  void aKeyThatLeavesASnapshotDoesNotLiveOn() {
    LoadedTable table =
        TestTable.of(History.SNAPSHOTS).file("t.csv", "k,t,v\na,0,1\nb,0,2\na,100,3").load();
    assertThat(around(table, "b", 100)).containsExactly("2", "not-found", "not-found");
    assertThat(around(table, "b", 0)).containsExactly("not-yet", "2", "2");
  }

  @Test
  void snapshotsInQuickSuccessionNeverMix() {
    LoadedTable table =
        TestTable.of(History.SNAPSHOTS)
            .file("t.csv", "k,t,v\na,11,2\nb,10,1\na,10,1\nb,11,2")
            .load();
    assertThat(around(table, "a", 11))
        .containsExactly("1", "2", "2")
        .isEqualTo(around(table, "b", 11));
  }

  @Test
  void aCapturedDeletionEndsTheKey() {
    LoadedTable table =
        TestTable.withEnds()
            .file("t.csv", "k,t,until,op,v\nu1,1000,,,Legal\nu1,2000,,D,Legal")
            .load();
    assertThat(Stream.of(500, 1500, 2500).map(t -> answer(table, "u1", t * SECOND)))
        .containsExactly("not-yet", "Legal", "deleted");
  }

  @Test
  void anOuterSpanAnswersAgainWhenAnInnerOneEnds() {
    LoadedTable table =
        TestTable.withEnds().file("t.csv", "k,t,until,op,v\na,0,100,,list\na,10,20,,sale").load();
    assertThat(around(table, "a", 20)).containsExactly("sale", "list", "list");
    assertThat(around(table, "a", 100)).containsExactly("list", "deleted", "deleted");
  }

  @Test
  void maxAgeIsInclusiveEvenAcrossCenturies() {
    LoadedTable table =
        TestTable.of(History.CHANGES).file("t.csv", "k,t,v\na,-9000000000,x").load();
    var options = new LookupOptions(new LookupTime.OfEvent(0), SECOND, true);
    assertThat(
            Stream.of(
                    -8_999_999_999L * SECOND, -8_999_999_999L * SECOND + 1, 9_000_000_000L * SECOND)
                .map(time -> Resolver.resolve(table, Key.of("a"), time, options).outcome()))
        .containsExactly(Outcome.HIT, Outcome.TOO_OLD, Outcome.TOO_OLD);
  }

  @Test
  void aTableAnswersOnlyForTheSpanItKnows() {
    var table =
        new PlainTable(
            TestTable.of(History.CHANGES).file("t.csv", "k,t,v\na,0,x").load(),
            10 * SECOND,
            20 * SECOND);
    assertThat(around(table, "a", 10)).containsExactly("expired", "x", "x");
    assertThat(around(table, "a", 20)).containsExactly("x", "x", "incomplete");
  }

  @Test
  void onlyATableWithHistoryNeedsATime() {
    String rows = "k,t,v\na,0,x";
    assertThat(answer(TestTable.of(History.STATIC).file("t.csv", rows).load(), "a", Times.NONE))
        .isEqualTo("x");
    assertThat(answer(TestTable.of(History.CHANGES).file("t.csv", rows).load(), "a", Times.NONE))
        .isEqualTo("no-time");
  }

  @Test
  void keysMayHaveSeveralPartsOrNone() {
    TestTable table =
        TestTable.of(History.CHANGES).file("t.csv", "a,b,t,v\nx,yz,1,first\nxy,z,2,second");
    assertThat(
            Resolver.resolve(
                    table.key("a", "b").load(),
                    Key.of("x", "yz"),
                    5 * SECOND,
                    LookupOptions.DEFAULT)
                .row()
                .source())
        .isEqualTo("t.csv:2");
    assertThat(
            Resolver.resolve(table.key().load(), Key.EMPTY, 5 * SECOND, LookupOptions.DEFAULT)
                .row()
                .source())
        .isEqualTo("t.csv:3");
  }

  private static List<String> around(Table<Row> table, String key, long second) {
    return Stream.of(-1, 0, 1).map(tick -> answer(table, key, second * SECOND + tick)).toList();
  }
}
