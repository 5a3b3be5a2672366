package io.flinklookup.core.time;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.json.JsonTape;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.problem.BadValueException;
import java.io.Serializable;

/** A field that holds a time, and how the time is written. */
public record TimeField(FieldPath field, TimeFormat format) implements Serializable {
  public static TimeField iso(String field) {
    return new TimeField(FieldPath.of(field), TimeFormat.ISO_UTC);
  }

  /**
   * The object's time; {@link Times#NONE} if the field is absent, null or blank.
   *
   * @throws BadValueException if it cannot be read
   */
  public long read(JsonTape tape, int object) {
    JsonValue value = field.read(tape, object);
    Slice text = value.text().strip();
    if (value.isNull() || text.length() == 0) {
      return Times.NONE;
    }
    try {
      return Times.of(format.parse(text));
    } catch (BadValueException e) {
      throw e.in(field);
    }
  }
}
