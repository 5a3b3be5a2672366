package io.flinklookup.core.schema;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.json.JsonScanner;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.json.NonFinite;
import io.flinklookup.core.number.Numbers;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.time.TimeFormat;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Set;

/**
 * A declared column.
 *
 * @param format how a {@code timestamp} is written
 */
public record Column(FieldPath path, ColumnType type, boolean nullable, TimeFormat format)
    implements Serializable {
  private static final Set<String> TRUE = Set.of("true", "t", "yes", "y", "1");
  private static final Set<String> FALSE = Set.of("false", "f", "no", "n", "0");

  /**
   * A column as the job file declares it: {@code double}, or {@code double?} where null is allowed.
   *
   * @throws BadValueException if there is no such type
   */
  public static Column of(String name, String type) {
    boolean nullable = type.endsWith("?");
    return new Column(
        FieldPath.of(name),
        Wording.constant(
            ColumnType.class, nullable ? type.substring(0, type.length() - 1) : type, "type"),
        nullable,
        TimeFormat.ISO_UTC);
  }

  /**
   * The value in this column's type.
   *
   * @param cell whether it is a CSV cell, whose text is then JSON to a {@code json} column
   * @throws BadValueException if it has no such form
   */
  public JsonValue convert(JsonValue value, boolean cell) {
    try {
      // Around anything but text, spaces mean nothing, so a blank is no value.
      boolean blank =
          type != ColumnType.STRING
              && (cell || type != ColumnType.JSON)
              && value.text().strip().length() == 0;
      if (!value.isNull() && !blank) {
        return convertPresent(value, cell);
      }
      if (nullable) {
        return JsonValue.NULL;
      }
      throw new BadValueException(
          "has no value; to allow that, declare it as " + Wording.label(type) + "?");
    } catch (BadValueException e) {
      throw e.in(path);
    }
  }

  private JsonValue convertPresent(JsonValue value, boolean cell) {
    if (value.isContainer() && type != ColumnType.JSON) {
      throw notOfThisType(value);
    }
    Slice text = value.text().strip();
    return switch (type) {
      case STRING -> value.isString() ? value : JsonValue.string(text.toString());
      case INT, LONG -> integer(value, Numbers.parse(text));
      case DOUBLE -> floating(value, text);
      case DECIMAL -> JsonValue.literal(Numbers.parse(text).toPlainString());
      case BOOLEAN -> truth(value, text.toString().toLowerCase(Locale.ROOT));
      case TIMESTAMP -> JsonValue.literal("\"" + format.parse(text) + "\"");
      case JSON -> cell ? JsonScanner.parse(text) : value;
    };
  }

  private JsonValue integer(JsonValue value, BigDecimal number) {
    try {
      return JsonValue.literal(
          Long.toString(type == ColumnType.INT ? number.intValueExact() : number.longValueExact()));
    } catch (ArithmeticException e) {
      throw notOfThisType(value);
    }
  }

  private JsonValue floating(JsonValue value, Slice text) {
    String name = NonFinite.named(text);
    if (name != null) {
      return JsonValue.string(name);
    }
    Numbers.require(text);
    double number = NumberInput.parseDouble(text.toString(), true);
    if (Double.isInfinite(number)) {
      throw notOfThisType(value);
    }
    return JsonValue.literal(NumberOutput.toString(number, true));
  }

  private JsonValue truth(JsonValue value, String word) {
    if (!TRUE.contains(word) && !FALSE.contains(word)) {
      throw notOfThisType(value);
    }
    return JsonValue.literal(Boolean.toString(TRUE.contains(word)));
  }

  private BadValueException notOfThisType(JsonValue value) {
    return new BadValueException(value.quoted() + " does not fit the type " + Wording.label(type));
  }
}
