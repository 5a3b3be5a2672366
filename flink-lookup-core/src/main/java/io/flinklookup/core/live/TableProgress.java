package io.flinklookup.core.live;

import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.time.Times;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * All that a live table knows besides its rows.
 *
 * @param firstStart when the job first started
 * @param snapshots the revision of each snapshot that has ended, by its time
 * @param rewriting the snapshots of which a newer revision has begun and not ended
 * @param doubts as {@link TableMessage.Doubts}
 */
public record TableProgress(
    long firstStart,
    long completeThrough,
    long keptFrom,
    NavigableMap<Long, Long> snapshots,
    NavigableSet<Long> rewriting,
    NavigableSet<Long> doubts) {
  public static TableProgress start(long now) {
    return new TableProgress(
        now, Times.NONE, Times.ALWAYS, new TreeMap<>(), new TreeSet<>(), new TreeSet<>());
  }

  public static TableProgress read(DataInput in) throws IOException {
    var progress =
        new TableProgress(
            in.readLong(),
            in.readLong(),
            in.readLong(),
            new TreeMap<>(),
            Stored.readLongs(in),
            Stored.readLongs(in));
    for (int left = in.readInt(); left > 0; left--) {
      progress.snapshots.put(in.readLong(), in.readLong());
    }
    return progress;
  }

  public void write(DataOutput out) throws IOException {
    out.writeLong(firstStart);
    out.writeLong(completeThrough);
    out.writeLong(keptFrom);
    Stored.writeLongs(rewriting, out);
    Stored.writeLongs(doubts, out);
    out.writeInt(snapshots.size());
    for (Map.Entry<Long, Long> snapshot : snapshots.entrySet()) {
      out.writeLong(snapshot.getKey());
      out.writeLong(snapshot.getValue());
    }
  }

  /** What holds for keys that come from both, as after a rescale. */
  public TableProgress merge(TableProgress other) {
    var both =
        new TableProgress(
            Math.min(firstStart, other.firstStart),
            Math.min(completeThrough, other.completeThrough),
            Math.max(keptFrom, other.keptFrom),
            new TreeMap<>(snapshots),
            new TreeSet<>(rewriting),
            new TreeSet<>(doubts));
    other.snapshots.forEach((time, revision) -> both.snapshots.merge(time, revision, Math::max));
    both.rewriting.addAll(other.rewriting);
    both.doubts.addAll(other.doubts);
    return both;
  }
}
