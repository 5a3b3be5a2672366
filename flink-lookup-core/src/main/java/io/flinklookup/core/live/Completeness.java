package io.flinklookup.core.live;

import io.flinklookup.core.time.Times;
import java.util.Arrays;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.LongStream;

/** How far one reader of a table's source can vouch for the table. It never goes back. */
public final class Completeness {
  private final NavigableSet<Long> openSnapshots = new TreeSet<>();
  private long claimed = Times.NONE;
  private long through = Times.NONE;

  public long through() {
    return through;
  }

  /** The source says that no further row takes effect at or before the time. */
  public void claim(long time) {
    claimed = Math.max(claimed, time);
    // Whatever the source says, a snapshot that has begun is not whole until it ends.
    through =
        Math.max(
            through,
            openSnapshots.isEmpty() ? claimed : Math.min(claimed, openSnapshots.first() - 1));
  }

  public void snapshotRow(long time) {
    if (time > through) {
      openSnapshots.add(time);
    }
  }

  /** An earlier snapshot that is still open has been given up, and never shows. */
  public void snapshotEnd(long time) {
    openSnapshots.headSet(time, true).clear();
    claim(claimed);
  }

  /** What was claimed, and then the open snapshots. */
  public long[] state() {
    return LongStream.concat(
            LongStream.of(claimed), openSnapshots.stream().mapToLong(Long::longValue))
        .toArray();
  }

  public void restore(long[] state) {
    Arrays.stream(state).skip(1).forEach(openSnapshots::add);
    claim(state[0]);
  }
}
