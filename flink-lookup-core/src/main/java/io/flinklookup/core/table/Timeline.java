package io.flinklookup.core.table;

import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.ByteCursor;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Words;

/**
 * Versions of one key, oldest first, packed into bytes: a varint of count * 2 + wide, the times
 * (longs), the rows' offsets from the first (ints if wide, or else shorts), and the rows.
 */
public final class Timeline {
  private final byte[] bytes;
  private final int size;
  private final boolean wide;
  private final int times;

  public Timeline(byte[] bytes, int at) {
    var header = new ByteCursor(bytes, at);
    long sizeAndWidth = header.readVarLong();
    this.bytes = bytes;
    this.size = (int) (sizeAndWidth >>> 1);
    this.wide = (sizeAndWidth & 1) != 0;
    this.times = header.position();
  }

  /** Writes a timeline of rows that lie end to end, and start at these offsets. */
  public static void write(long[] times, int[] offsets, Slice rows, ByteBuilder out) {
    writeHead(times, offsets, rows.length(), out);
    out.write(rows);
  }

  private static void writeHead(long[] times, int[] offsets, int rowBytes, ByteBuilder out) {
    boolean wide = rowBytes > Character.MAX_VALUE;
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
  }

  /**
   * Writes this timeline with a row added at the index, or in place of the one there.
   *
   * @param end where its last row ends in the array
   */
  public void writeWith(
      int index, boolean replace, long time, Slice row, int end, ByteBuilder out) {
    int rest = replace ? index + 1 : index;
    int first = row(0);
    int cutFrom = index < size ? row(index) : end;
    int cutTo = rest < size ? row(rest) : end;
    long[] newTimes = new long[index + 1 + size - rest];
    int[] offsets = new int[newTimes.length];
    for (int i = 0; i < newTimes.length; i++) {
      int old = i < index ? i : i - index - 1 + rest;
      newTimes[i] = i == index ? time : time(old);
      offsets[i] =
          (i == index ? cutFrom : row(old))
              - first
              + (i > index ? row.length() - (cutTo - cutFrom) : 0);
    }
    writeHead(newTimes, offsets, cutFrom - first + row.length() + end - cutTo, out);
    out.write(bytes, first, cutFrom - first);
    out.write(row);
    out.write(bytes, cutTo, end - cutTo);
  }

  public int size() {
    return size;
  }

  public long time(int index) {
    return Words.getLong(bytes, times + index * Long.BYTES);
  }

  /** How many versions start at or before the time. */
  public int countThrough(long time) {
    return countThrough(bytes, times, size, time);
  }

  /** How many of some ascending longs, one at least, are at or before the time. */
  public static int countThrough(byte[] bytes, int at, int size, long time) {
    // No branch depends on the data: with random times, half of them would be mispredicted.
    int base = 0;
    for (int left = size; left > 1; left -= left >>> 1) {
      int middle = base + (left >>> 1);
      base = Words.getLong(bytes, at + middle * Long.BYTES) <= time ? middle : base;
    }
    return base + (Words.getLong(bytes, at + base * Long.BYTES) <= time ? 1 : 0);
  }

  /** Where the version's row starts in the array. */
  public int row(int index) {
    int offsets = times + size * Long.BYTES;
    return wide
        ? offsets + size * Integer.BYTES + Words.getInt(bytes, offsets + index * Integer.BYTES)
        : offsets
            + size * Short.BYTES
            + Words.getUnsignedShort(bytes, offsets + index * Short.BYTES);
  }
}
