package io.flinklookup.core.loaded;

import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.ByteCursor;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.json.JsonValue;

/**
 * A row of a {@link LoadedTable}, read in place. After its {@code VersionHeader}, whose number is
 * its line, come its values: each sized JSON, in the spelling of the column's type.
 */
public final class Row {
  private final byte[] bytes;
  private final int values;
  private final long line;
  private final SourceLines sources;

  Row(byte[] bytes, int values, long line, SourceLines sources) {
    this.bytes = bytes;
    this.values = values;
    this.line = line;
    this.sources = sources;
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
