package io.flinklookup.core.loaded;

import io.flinklookup.core.bytes.ByteCursor;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.row.RowValues;
import io.flinklookup.core.row.RowView;

/**
 * A row of a {@link LoadedTable}, read in place. After its {@code VersionHeader}, whose number is
 * its line, come its {@link RowValues}.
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

  /** The value at this index of {@link LoadReport#columns}. */
  public JsonValue value(int column) {
    return RowValues.read(bytes, values, column);
  }

  /** Where the row was read, as {@code file:line}. */
  public String source() {
    return sources.describe(line);
  }

  Row detach(int columns) {
    return new Row(values(columns).copy(), 0, line, sources);
  }

  /** The length of the array that it lies in. */
  int sharedBytes() {
    return bytes.length;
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

  /** How a job's step reads these rows. */
  public record View() implements RowView<Row> {
    @Override
    public JsonValue value(Row row, int column) {
      return row.value(column);
    }

    @Override
    public String source(Row row) {
      return row.source();
    }
  }
}
