package io.flinklookup.core.live;

import io.flinklookup.core.time.Times;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * All that a live table knows besides its rows. It does not change, so a checkpoint can hold it.
 *
 * @param firstStart when the job first started
 * @param snapshots the times of the snapshots that have ended
 */
public record TableProgress(
    long firstStart, long completeThrough, long keptFrom, NavigableSet<Long> snapshots) {
  public static TableProgress start(long now) {
    return new TableProgress(now, Times.NONE, Times.ALWAYS, new TreeSet<>());
  }

  /** What holds for keys that come from both, as after a rescale. */
  public TableProgress merge(TableProgress other) {
    NavigableSet<Long> all = new TreeSet<>(snapshots);
    all.addAll(other.snapshots);
    return new TableProgress(
        Math.min(firstStart, other.firstStart),
        Math.min(completeThrough, other.completeThrough),
        Math.max(keptFrom, other.keptFrom),
        all);
  }
}
