package io.flinklookup.core.watch;

import io.flinklookup.core.problem.Wording;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;

/** The number of some rows, and a hash of their content and order. */
record Digest(long rows, long hash) {
  static final Digest NONE = new Digest(0, 0);

  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  static Digest read(DataInput in) throws IOException {
    return new Digest(in.readLong(), in.readLong());
  }

  void write(DataOutput out) throws IOException {
    out.writeLong(rows);
    out.writeLong(hash);
  }

  static void readAll(DataInput in, Map<Long, Digest> byTime) throws IOException {
    for (int left = in.readInt(); left > 0; left--) {
      byTime.put(in.readLong(), read(in));
    }
  }

  static void writeAll(Map<Long, Digest> byTime, DataOutput out) throws IOException {
    out.writeInt(byTime.size());
    for (Map.Entry<Long, Digest> snapshot : byTime.entrySet()) {
      out.writeLong(snapshot.getKey());
      snapshot.getValue().write(out);
    }
  }

  Digest then(Digest next) {
    return new Digest(rows + next.rows, Long.rotateLeft(hash, 31) * MULTIPLIER + next.hash);
  }

  /** Whether it has fewer rows than the other, by more than that share of them. */
  boolean hasShrunk(Digest before, double share) {
    return before.rows - rows > before.rows * share;
  }

  String describeShrinking(Digest before) {
    return "has %s where the snapshot before had %s, which is more than `max-shrink` allows"
        .formatted(Wording.count(rows, "row"), Wording.number(before.rows));
  }
}
