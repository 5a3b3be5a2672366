package io.flinklookup.core.loaded;

import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.ByteCursor;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Words;

/** The versions of one key in a {@link Shard}, oldest first. */
final class Timeline {
  private final byte[] bytes;
  private final int size;
  private final boolean wide;
  private final int times;

  Timeline(byte[] bytes, int at) {
    var header = new ByteCursor(bytes, at);
    long sizeAndWidth = header.readVarLong();
    this.bytes = bytes;
    this.size = (int) (sizeAndWidth >>> 1);
    this.wide = (sizeAndWidth & 1) != 0;
    this.times = header.position();
  }

  /** Writes a timeline of rows that lie end to end, and start at these offsets. */
  static void write(long[] times, int[] offsets, Slice rows, ByteBuilder out) {
    boolean wide = rows.length() > Character.MAX_VALUE;
    out.writeVarLong(times.length * 2L + (wide ? 1 : 0));
    for (long time : times) {
      out.writeLong(time);
    }
    for (int offset : offsets) {
      int at = out.reserve(wide ? Integer.BYTES : Short.BYTES);
      if (wide) {
        Words.putInt(out.array(), at, offset);
      } else {
        Words.putUnsignedShort(out.array(), at, offset);
      }
    }
    out.write(rows);
  }

  int size() {
    return size;
  }

  long time(int index) {
    return Words.getLong(bytes, times + index * Long.BYTES);
  }

  /** How many versions start at or before the time. */
  int countThrough(long time) {
    // No branch depends on the data: with random times, half of them would be mispredicted.
    int base = 0;
    for (int left = size; left > 1; left -= left >>> 1) {
      int middle = base + (left >>> 1);
      base = time(middle) <= time ? middle : base;
    }
    return base + (time(base) <= time ? 1 : 0);
  }

  /** Where the version's row starts in the shard. */
  int row(int index) {
    int offsets = times + size * Long.BYTES;
    return wide
        ? offsets + size * Integer.BYTES + Words.getInt(bytes, offsets + index * Integer.BYTES)
        : offsets
            + size * Short.BYTES
            + Words.getUnsignedShort(bytes, offsets + index * Short.BYTES);
  }
}
