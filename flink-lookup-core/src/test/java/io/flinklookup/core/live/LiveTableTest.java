package io.flinklookup.core.live;

import static io.flinklookup.core.loaded.TestTable.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.match.Matching;
import io.flinklookup.core.model.NaiveTable;
import io.flinklookup.core.resolver.LookupOptions;
import io.flinklookup.core.resolver.Resolution;
import io.flinklookup.core.resolver.Resolver;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

final class LiveTableTest {
  private final MapStore store = new MapStore();
  private final LiveTable table =
      new LiveTable(
          History.CHANGES, Matching.PLAIN, new SequencedRows(), store, TableProgress.start(0));
  private final List<LateRow> lateRows = new ArrayList<>();
  private final LiveTable.Listener listener =
      new LiveTable.Listener() {
        @Override
        public void late(LateRow row) {
          lateRows.add(row);
        }

        @Override
        public void tie(Key key, Version<LiveRow> held, Version<LiveRow> arrived) {}
      };

  @Property(seed = "7", tries = 200)
  void agreesWithTheNaiveModelInAnyOrderAndAfterForgetting(
      @ForAll boolean snapshots, @ForAll long seed) {
    var random = new Random(seed);
    History history = snapshots ? History.SNAPSHOTS : History.CHANGES;
    // The longer histories fill several pages.
    int span = random.nextInt(5) == 0 ? 400 : 20;
    List<NaiveTable.Line> lines =
        IntStream.range(0, span + 1)
            .mapToObj(i -> NaiveTable.randomLine(random, history, span == 20 ? 4 : 2, span, "" + i))
            .toList();
    var model = new NaiveTable(history, lines, false);
    var live =
        new LiveTable(
            history, Matching.PLAIN, new SequencedRows(), new MapStore(), TableProgress.start(0));
    List<NaiveTable.Line> arrivals = new ArrayList<>(lines);
    arrivals.addAll(lines.subList(0, 5));
    Collections.shuffle(arrivals, random);
    arrivals.forEach(line -> live.apply(put(line), listener));
    lines.stream()
        .filter(unused -> snapshots)
        .forEach(
            line ->
                live.apply(new TableMessage.SnapshotEnd(line.effective() * SECOND, 0), listener));
    live.advance(Times.FOREVER);

    for (long horizon : List.of(-2L, random.nextLong(span), span + random.nextLong(span))) {
      live.forgetBefore(horizon * SECOND);
      for (int probe = 0; probe < 10; probe++) {
        String key = "k" + random.nextInt(5);
        long time = random.nextLong(horizon - 2, 2L * span);
        String expected = time < horizon ? "expired" : model.answer(key, time, null, true);
        String found = answer(live, key, time);
        if (horizon >= 0 && expected.equals("deleted")) {
          // Once a key's end is forgotten, it reads as if it had not been.
          assertThat(found).isIn("deleted", "not-found", "not-yet");
        } else {
          assertThat(found)
              .as("%s at %d after %d in %s", key, time, horizon, lines)
              .isEqualTo(expected);
        }
      }
    }
  }

  @Test
  void aLateRowIsAppliedAndReportedWithItsSpan() {
    table.apply(put(new NaiveTable.Line("EUR", 0, null, false, "110")), listener);
    table.apply(put(new NaiveTable.Line("EUR", 70, null, false, "120")), listener);
    table.advance(100 * SECOND);
    TableMessage late = put(new NaiveTable.Line("EUR", 50, null, false, "115"));
    table.apply(late, listener);
    table.apply(late, listener);
    assertThat(lateRows)
        .containsExactly(
            new LateRow("EUR", Instant.ofEpochSecond(50), Instant.ofEpochSecond(70, -1)));
    assertThat(answer(table, "EUR", 60)).isEqualTo("hit 115");
  }

  @Test
  void stateReturnsToNothingButWhatStillHolds() {
    table.apply(put(new NaiveTable.Line("h1", 0, null, false, "1")), listener);
    for (int i = 0; i < 100_000; i++) {
      table.apply(put(new NaiveTable.Line("k" + i, 1, null, false, "1")), listener);
      table.apply(put(new NaiveTable.Line("k" + i, 2, null, true, "2")), listener);
    }
    table.advance(Times.FOREVER);
    table.forgetBefore(99_900 * SECOND);
    assertThat(store.pages).hasSize(1);
    assertThat(answer(table, "h1", 100_000)).isEqualTo("hit 1");
  }

  @Test
  void forgettingSparesALateSnapshotThatHasYetToEnd() {
    var live =
        new LiveTable(
            History.SNAPSHOTS, Matching.PLAIN, new SequencedRows(), store, TableProgress.start(0));
    live.apply(put(new NaiveTable.Line("a", 0, null, false, "1")), listener);
    live.apply(new TableMessage.SnapshotEnd(0, 0), listener);
    live.advance(100 * SECOND);
    live.apply(put(new NaiveTable.Line("a", 10, null, false, "2")), listener);
    live.forgetBefore(50 * SECOND);
    live.apply(new TableMessage.SnapshotEnd(10 * SECOND, 0), listener);
    assertThat(answer(live, "a", 60)).isEqualTo("hit 2");
  }

  @Test
  void aLongHistoryIsNeverScanned() {
    table.apply(put(new NaiveTable.Line("hot", 0, null, false, "0")), listener);
    for (long i = 1; i <= 50_000; i++) {
      table.apply(put(new NaiveTable.Line("hot", 2 * i, 2 * i + 1, false, "" + i)), listener);
    }
    table.advance(Times.FOREVER);
    store.reads = 0;
    assertThat(Stream.of(90_000, 90_001).map(time -> answer(table, "hot", time)))
        .containsExactly("hit 45000", "hit 0");
    assertThat(store.reads).isLessThanOrEqualTo(6);
  }

  private static TableMessage put(NaiveTable.Line line) {
    long until = line.until() == null || line.deleted() ? Times.FOREVER : line.until() * SECOND;
    var row = SequencedRows.row(Long.parseLong(line.source()), Slice.of(line.source()));
    return TableMessage.decode(
        new TableMessage.Put(
                Key.of(line.key()),
                new Version<>(line.effective() * SECOND, until, line.deleted(), Times.NONE, row))
            .encode());
  }

  private static String answer(LiveTable table, String key, long second) {
    Resolution<LiveRow> found =
        Resolver.resolve(table, Key.of(key), second * SECOND, LookupOptions.DEFAULT);
    return found.outcome().label()
        + (found.row() == null ? "" : " " + SequencedRows.element(found.row()));
  }
}
