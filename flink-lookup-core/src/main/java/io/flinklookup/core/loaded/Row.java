package io.flinklookup.core.loaded;

import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.ByteCursor;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;

/**
 * A row of a {@link LoadedTable}, read in place.
 *
 * <pre>
 * row    varint of line * 8 + flags, until (long, if flagged), outlasting (long, if flagged), values
 * value  sized JSON in the spelling of the column's type
 * </pre>
 */
public final class Row {
  private static final int DELETED = 1;
  private static final int HAS_UNTIL = 2;
  private static final int HAS_OUTLASTING = 4;
  private static final int FLAG_BITS = 3;

  private final byte[] bytes;
  private final int values;
  private final long line;
  private final SourceLines sources;

  private Row(byte[] bytes, int values, long line, SourceLines sources) {
    this.bytes = bytes;
    this.values = values;
    this.line = line;
    this.sources = sources;
  }

  static Version<Row> read(byte[] bytes, int at, long effective, SourceLines sources) {
    var in = new ByteCursor(bytes, at);
    long header = in.readVarLong();
    long until = (header & HAS_UNTIL) == 0 ? Times.FOREVER : in.readLong();
    long outlasting = (header & HAS_OUTLASTING) == 0 ? Times.NONE : in.readLong();
    var row = new Row(bytes, in.position(), header >>> FLAG_BITS, sources);
    return new Version<>(effective, until, (header & DELETED) != 0, outlasting, row);
  }

  static void writeHeader(
      long line, boolean deleted, long until, long outlasting, ByteBuilder out) {
    boolean hasUntil = until != Times.FOREVER;
    boolean hasOutlasting = outlasting != Times.NONE;
    out.writeVarLong(
        (line << FLAG_BITS)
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

  static void writeValue(JsonValue value, ByteBuilder out) {
    out.writeSized(value.json());
  }

  /** The value at this index of {@link LoadReport#columns}. */
  public JsonValue value(int column) {
    var in = new ByteCursor(bytes, values);
    in.skipSized(column);
    return new JsonValue(in.readSized());
  }

  /** Where the row was read, as {@code file:line}. */
  public String source() {
    return sources.describe(line);
  }

  long line() {
    return line;
  }

  /** All values, as they are stored. */
  Slice values(int columns) {
    var in = new ByteCursor(bytes, values);
    in.skipSized(columns);
    return new Slice(bytes, values, in.position());
  }
}
