package io.flinklookup.core.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.flinklookup.core.step.Count;
import io.flinklookup.core.table.Duplicates;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.Validity;
import io.flinklookup.core.time.TimeField;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class WatchedTableTest {
  private static final Validity BY_FILE = Validity.of(History.SNAPSHOTS, null);
  private static final TimeField DATED = TimeField.iso("t");

  /** The day of the first name. A later one is so many days later. */
  private static final int D = (int) LocalDate.of(2020, 1, 1).toEpochDay();

  @TempDir Path folder;

  @Test
  void nothingIsCompleteBeforeTheFirstLoadOrWhileTheFolderIsAway(@TempDir Path elsewhere)
      throws Exception {
    var table = new Watching(folder, BY_FILE, null, 1, null);
    table.write("t.csv", "k,v", "a,1");
    table.poll(1);
    assertThat(table.answer("a", 0)).isEqualTo("incomplete");
    table.poll(2);
    assertThat(List.of(table.answer("a", 0), table.answer("a", 1.9), table.answer("a", 2)))
        .containsExactly("1", "1", "incomplete");
    Files.move(folder, elsewhere.resolve("away"));
    table.settle(3);
    assertThat(table.answer("a", 2)).isEqualTo("incomplete");
    Files.move(elsewhere.resolve("away"), folder);
    table.poll(5);
    assertThat(table.answer("a", 4)).isEqualTo("1");
  }

  @Test
  void aRewriteIsNoticedThoughItsSizeAndTimeAreTheSame() throws Exception {
    var table = new Watching(folder, BY_FILE, null, 1, null);
    table.write("t.csv", "k,v", "a,1", "b,1");
    table.settle(1);
    FileTime modified = Files.getLastModifiedTime(folder.resolve("t.csv"));
    Thread.sleep(20);
    table.write("t.csv", "k,v", "a,2", "c,2");
    Files.setLastModifiedTime(folder.resolve("t.csv"), modified);
    table.poll(5);
    assertThat(List.of(table.answer("a", 4.9), table.answer("a", 5)))
        .containsExactly("1", "incomplete");
    table.poll(6);
    assertThat(List.of(table.answer("a", 5), table.answer("b", 5), table.answer("b", 4)))
        .containsExactly("2", "not-found", "1");
    Thread.sleep(20);
    table.write("t.csv", "k,v", "a,2", "c,2");
    table.settle(7);
    assertThat(table.rowsSent).isEqualTo(4);
    assertThat(table.reports).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "k,v;a,9;b,9,9|t.csv:3: the row has 3 cells",
        "k,v|holds no rows",
        "k,v;a,9|`max-shrink`",
        "k,w;a,9;b,9|no column \"v\""
      })
  void aBadFileNeverReplacesAGoodOne(String lines, String cause) throws Exception {
    var table = new Watching(folder, BY_FILE, null, 0.2, null);
    table.write("t.csv", "k,v", "a,1", "b,2");
    table.settle(1);
    Thread.sleep(20);
    table.write("t.csv", lines.split(";", -1));
    table.settle(5);
    table.restart();
    table.settle(7);
    assertThat(table.reports).singleElement().asString().contains(cause);
    assertThat(List.of(table.answer("a", 4), table.answer("a", 5), table.answer("b", 7)))
        .containsExactly("1", "1 stale", "2 stale");
    table.write("t.csv", "k,v", "a,1", "b,2");
    table.settle(10);
    assertThat(List.of(table.answer("a", 9), table.answer("a", 10)))
        .containsExactly("1 stale", "1");
  }

  @Test
  void snapshotsFoundInOnePollNeverMixAndAFutureOneProvesNothing() throws Exception {
    var table = new Watching(folder, BY_FILE, 1, 1, null);
    table.write("2020-01-01.csv", "k,v", "a,1", "b,1");
    table.write("2020-01-02.csv", "k,v", "a,2", "b,2");
    table.write("2020-02-01.csv", "k,v", "a,3");
    table.write("2020-01-02.csv~", "k,v", "a,old");
    table.write("README.txt", "Rates");
    table.settle(D + 3);
    assertThat(
            List.of(
                table.answer("a", D),
                table.answer("b", D),
                table.answer("a", D + 1),
                table.answer("b", D + 2.9),
                table.answer("a", D + 3)))
        .containsExactly("1", "1", "2", "2", "incomplete");
  }

  @Test
  void aDatedSnapshotThatIsCorrectedIsReplacedAllAtOnceEvenAcrossAFailure() throws Exception {
    var table = new Watching(folder, BY_FILE, 0, 1, null);
    table.write("2020-01-01-a.csv", "k,v", "a,1", "b,1");
    table.write("2020-01-01-b.csv", "k,v", "z,1");
    table.settle(D + 1);
    table.write("2020-01-01-a.csv", "k,v", "a,2", "ghost,2", "c,2");
    table.afterRow =
        () -> {
          if (table.rowsSent == 5) {
            throw new IllegalStateException("a planned failure");
          }
        };
    assertThatThrownBy(() -> table.settle(D + 3)).hasMessage("a planned failure");
    assertThat(table.answer("b", D)).isEqualTo("incomplete");
    table.write("2020-01-01-a.csv", "k,v", "a,3");
    table.restart();
    table.settle(D + 5);
    assertThat(Stream.of("a", "b", "ghost", "z").map(key -> table.answer(key, D)))
        .containsExactly("3", "not-found", "not-found", "1");
    assertThat(table.reports).containsExactly("late snapshot from " + D);
  }

  @Test
  void oneBrokenPartKeepsItsWholeSnapshotBackUntilItIsRemoved() throws Exception {
    var table = new Watching(folder, BY_FILE, 0, 1, null);
    table.write("2020-01-01.csv", "k,v", "a,1", "b,1");
    table.write("2020-01-02-a.csv", "k,v", "a,2");
    table.write("2020-01-02-b.csv", "k,v", "\"b,2");
    table.settle(D + 2);
    assertThat(List.of(table.answer("a", D), table.answer("a", D + 1)))
        .containsExactly("1", "1 stale");
    Files.delete(folder.resolve("2020-01-02-b.csv"));
    table.settle(D + 4);
    assertThat(List.of(table.answer("a", D + 1), table.answer("b", D + 1)))
        .containsExactly("2", "not-found");
  }

  @Test
  void aFileOfManySnapshotsSendsOnlyTheNewOne() throws Exception {
    var table = new Watching(folder, Validity.of(History.SNAPSHOTS, DATED), 5, 1, null);
    table.write("t.csv", "k,v,t", "a,1,2020-01-01");
    table.settle(D + 5);
    table.write("t.csv", "k,v,t", "a,2,2020-01-05", "a,1,2020-01-01");
    table.settle(D + 7);
    table.poll(D + 20);
    assertThat(List.of(table.answer("a", D + 3), table.answer("a", D + 4)))
        .containsExactly("1", "2");
    assertThat(table.rowsSent).isEqualTo(2);
    assertThat(table.reports).isEmpty();
  }

  @Test
  void emptyChangeSetsStallNothingAndOnlyWhatIsNewIsLate() throws Exception {
    var table = new Watching(folder, Validity.of(History.CHANGES, DATED), 0, 1, null);
    table.write("log.csv", "k,v,t", "a,1,2020-01-01", "b,1,2020-01-01");
    for (int i = 0; i < 20; i++) {
      table.write("empty" + i + ".csv", i % 2 == 0 ? new String[0] : new String[] {"k,v,t"});
    }
    table.settle(D + 1);
    table.write("log.csv", "k,v,t", "a,1,2020-01-01", "b,1,2020-01-01", "a,2,2020-01-05");
    table.settle(D + 4);
    assertThat(table.rowsSent).isEqualTo(3);
    table.write("log.csv", "k,v,t", "b,77,2020-01-01", "a,1,2020-01-01", "a,2,2020-01-05");
    table.settle(D + 6);
    assertThat(List.of(table.answer("a", D + 5), table.answer("b", D))).containsExactly("2", "77");
    assertThat(table.reports).containsExactly("late b from " + D);
    assertThat(table.tally.get(Count.DUPLICATE_ROWS)).isZero();
  }

  @ParameterizedTest
  @CsvSource({"LAST, 2", "FIRST, 1"})
  void tiesFollowNamesAndNeverArrival(Duplicates rule, String winner) throws Exception {
    var table = new Watching(folder, Validity.of(History.CHANGES, DATED), 0, 1, rule);
    table.write("b.csv", "k,v,t", "a,2,2020-01-01");
    table.settle(D + 1);
    table.write("a.csv", "k,v,t", "a,1,2020-01-01");
    table.settle(D + 3);
    assertThat(table.answer("a", D)).isEqualTo(winner);
    assertThat(table.tally.get(Count.DUPLICATE_ROWS)).isOne();
    table.write("c.csv", "k,v,t", "c,1,2020-01-01");
    table.settle(D + 5);
    table.write("c.csv", "k,v,t", "c,1,2020-01-01", "c,2,2020-01-01");
    table.settle(D + 7);
    assertThat(table.answer("c", D)).isEqualTo(winner);
  }

  @Test
  void aSnapshotThatOnlyLookedShrunkShowsOnceItsOtherPartHasCome() throws Exception {
    var table = new Watching(folder, BY_FILE, 0, 0.2, null);
    table.write("2020-01-01.csv", "k,v", "a,1", "b,1");
    table.write("2020-01-02-a.csv", "k,v", "a,2");
    table.settle(D + 2);
    assertThat(table.answer("a", D + 1)).isEqualTo("1 stale");
    table.write("2020-01-02-b.csv", "k,v", "b,2");
    table.settle(D + 4);
    assertThat(table.answer("a", D + 1)).isEqualTo("2");
  }

  @Test
  void aDatedFileIsRefusedWithoutADelay() throws Exception {
    var table = new Watching(folder, BY_FILE, null, 1, null);
    table.write("2020-01-01.csv", "k,v", "a,1");
    table.settle(D + 1);
    assertThat(table.reports).singleElement().asString().contains("need `delay`");
  }
}
