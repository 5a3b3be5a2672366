package io.flinklookup.core.table;

import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.ByteCursor;
import io.flinklookup.core.time.Times;

/**
 * What stands before a packed row: a varint of a number * 8 + flags, then {@code until} and {@code
 * outlasting} as longs, where the flags say so.
 */
public final class VersionHeader {
  private static final int DELETED = 1;
  private static final int HAS_UNTIL = 2;
  private static final int HAS_OUTLASTING = 4;
  private static final int FLAG_BITS = 3;

  private VersionHeader() {}

  /** Reads the rows of one kind of table. */
  public interface Rows<R> {
    R at(byte[] bytes, int body, long number);
  }

  public static <R> Version<R> read(byte[] bytes, int at, long effective, Rows<R> rows) {
    var in = new ByteCursor(bytes, at);
    long header = in.readVarLong();
    long until = (header & HAS_UNTIL) == 0 ? Times.FOREVER : in.readLong();
    long outlasting = (header & HAS_OUTLASTING) == 0 ? Times.NONE : in.readLong();
    return new Version<>(
        effective,
        until,
        (header & DELETED) != 0,
        outlasting,
        rows.at(bytes, in.position(), header >>> FLAG_BITS));
  }

  public static void write(
      long number, boolean deleted, long until, long outlasting, ByteBuilder out) {
    boolean hasUntil = until != Times.FOREVER;
    boolean hasOutlasting = outlasting != Times.NONE;
    out.writeVarLong(
        (number << FLAG_BITS)
            | (deleted ? DELETED : 0)
            | (hasUntil ? HAS_UNTIL : 0)
            | (hasOutlasting ? HAS_OUTLASTING : 0));
    if (hasUntil) {
      out.writeLong(until);
    }
    if (hasOutlasting) {
      out.writeLong(outlasting);
    }
  }
}
