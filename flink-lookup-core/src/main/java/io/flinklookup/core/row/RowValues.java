package io.flinklookup.core.row;

import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.ByteCursor;
import io.flinklookup.core.json.JsonValue;

/** The kept values of a row: each sized JSON, in the spelling of its column's type. */
public final class RowValues {
  private RowValues() {}

  static void write(JsonValue value, ByteBuilder out) {
    out.writeSized(value.json());
  }

  public static JsonValue read(byte[] bytes, int values, int column) {
    var in = new ByteCursor(bytes, values);
    in.skipSized(column);
    return new JsonValue(in.readSized());
  }
}
