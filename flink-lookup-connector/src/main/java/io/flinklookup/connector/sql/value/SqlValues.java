package io.flinklookup.connector.sql.value;

import com.fasterxml.jackson.core.io.NumberInput;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.number.Numbers;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.schema.Column;
import io.flinklookup.core.time.TimeFormat;
import io.flinklookup.core.time.Times;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

/** Reads a table's values in SQL's internal forms. */
public final class SqlValues {
  private SqlValues() {}

  /** Reads the values of one type. */
  public interface Reader extends Serializable {
    /** Throws {@link BadValueException} if the value has no such form. */
    @Nullable Object read(JsonValue value);
  }

  /** Throws {@code ValidationException} if no table can hold the type. */
  public static Reader readerOf(LogicalType type) {
    Reader present = ofPresent(type);
    String name = type.asSummaryString();
    return value -> {
      try {
        return value.isNull() ? null : present.read(value);
      } catch (ArithmeticException | NumberFormatException | DateTimeException e) {
        throw new BadValueException(value.quoted() + " does not fit the type " + name);
      }
    };
  }

  /** An instant as a TIMESTAMP_LTZ, or as a TIMESTAMP in UTC; null if it is none. */
  public static @Nullable TimestampData timestamp(long time) {
    return Times.isInstant(time) ? TimestampData.fromInstant(Times.toInstant(time)) : null;
  }

  private static Reader ofPresent(LogicalType type) {
    return switch (type.getTypeRoot()) {
      case CHAR, VARCHAR -> value -> StringData.fromBytes(value.text().copy());
      case TINYINT -> value -> number(value).byteValueExact();
      case SMALLINT -> value -> number(value).shortValueExact();
      case INTEGER -> value -> Math.toIntExact(Numbers.parseLong(value.text().strip()));
      case BIGINT -> value -> Numbers.parseLong(value.text().strip());
      case FLOAT -> value -> (float) floating(value);
      case DOUBLE -> SqlValues::floating;
      case DECIMAL -> decimals((DecimalType) type);
      case BOOLEAN -> {
        Column truth = Column.of("value", "boolean");
        yield value -> truth.convert(value, true).json().at(0) == 't';
      }
      case DATE -> value -> (int) LocalDate.ofInstant(instant(value), ZoneOffset.UTC).toEpochDay();
      case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
          timestamps(LogicalTypeChecks.getPrecision(type));
      case ARRAY -> arrays(readerOf(((ArrayType) type).getElementType()));
      case MAP ->
          maps(readerOf(((MapType) type).getKeyType()), readerOf(((MapType) type).getValueType()));
      case ROW ->
          rows(
              ((RowType) type).getFieldNames(),
              type.getChildren().stream().map(SqlValues::readerOf).toList());
      default -> throw SqlTypes.unreadable(type);
    };
  }

  private static BigDecimal number(JsonValue value) {
    return Numbers.parse(value.text().strip());
  }

  private static double floating(JsonValue value) {
    return NumberInput.parseDouble(value.text().toString(), true);
  }

  private static Instant instant(JsonValue value) {
    return TimeFormat.ISO_UTC.parse(value.text().strip());
  }

  private static Reader decimals(DecimalType type) {
    return value -> {
      DecimalData decimal =
          DecimalData.fromBigDecimal(
              number(value).setScale(type.getScale(), RoundingMode.UNNECESSARY),
              type.getPrecision(),
              type.getScale());
      if (decimal == null) {
        throw new ArithmeticException();
      }
      return decimal;
    };
  }

  private static Reader timestamps(int precision) {
    int unit = (int) Math.pow(10, 9 - precision);
    return value -> {
      Instant time = instant(value);
      return TimestampData.fromInstant(
          time.minusNanos(time.get(ChronoField.NANO_OF_SECOND) % unit));
    };
  }

  private static Reader arrays(Reader element) {
    return value ->
        new GenericArrayData(
            of(JsonValue.Kind.ARRAY, value).elements().stream().map(element::read).toArray());
  }

  private static Reader maps(Reader keys, Reader values) {
    return value -> {
      Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
      of(JsonValue.Kind.OBJECT, value)
          .fields()
          .forEach((name, field) -> map.put(keys.read(JsonValue.string(name)), values.read(field)));
      return new GenericMapData(map);
    };
  }

  private static Reader rows(List<String> names, List<Reader> readers) {
    return value -> {
      Map<String, JsonValue> fields = of(JsonValue.Kind.OBJECT, value).fields();
      return GenericRowData.of(
          IntStream.range(0, names.size())
              .mapToObj(i -> readers.get(i).read(fields.getOrDefault(names.get(i), JsonValue.NULL)))
              .toArray());
    };
  }

  private static JsonValue of(JsonValue.Kind kind, JsonValue value) {
    if (value.kind() != kind) {
      throw new BadValueException(value.quoted() + " is no JSON " + Wording.label(kind));
    }
    return value;
  }
}
