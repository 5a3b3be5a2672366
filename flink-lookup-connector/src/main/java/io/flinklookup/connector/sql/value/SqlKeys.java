package io.flinklookup.connector.sql.value;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Unicode;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.time.Times;
import java.io.Serializable;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/** Makes keys and times of SQL's internal values. */
public final class SqlKeys implements Serializable {
  private static final long serialVersionUID = 1L;

  private interface Part extends Serializable {
    Slice textOf(Object value);
  }

  private final Part[] parts;
  private final int notText;

  /** For each part that is an ARRAY, what reads its elements. */
  private final ArrayData.@Nullable ElementGetter[] elements;

  private final boolean arrays;

  /** Throws {@link ValidationException} if a part cannot have its type. */
  public SqlKeys(List<LogicalType> types) {
    List<LogicalType> single =
        types.stream()
            .map(type -> type instanceof ArrayType array ? array.getElementType() : type)
            .toList();
    this.parts = single.stream().map(SqlKeys::partOf).toArray(Part[]::new);
    this.notText =
        IntStream.range(0, parts.length)
            .map(
                i ->
                    single.get(i).is(LogicalTypeFamily.NUMERIC)
                            || single.get(i).is(LogicalTypeRoot.BOOLEAN)
                        ? 1 << i
                        : 0)
            .sum();
    this.elements =
        types.stream()
            .map(
                type ->
                    type instanceof ArrayType array
                        ? ArrayData.createElementGetter(array.getElementType().copy(true))
                        : null)
            .toArray(ArrayData.ElementGetter[]::new);
    this.arrays = types.stream().anyMatch(ArrayType.class::isInstance);
  }

  /** Whether it stands for several keys. */
  public boolean hasArrays() {
    return arrays;
  }

  /**
   * The key whose parts stand at this index and after it; null if one is null. Throws {@link
   * io.flinklookup.core.problem.BadValueException} if its arrays make too many.
   */
  public @Nullable Key read(@Nullable Object[] values, int first) {
    if (!arrays) {
      return one(values, first);
    }
    List<List<@Nullable Object>> choices = new ArrayList<>();
    for (int i = 0; i < parts.length; i++) {
      Object value = values[first + i];
      ArrayData.ElementGetter element = elements[i];
      if (value == null) {
        return null;
      }
      choices.add(
          element == null
              ? List.of(value)
              : IntStream.range(0, ((ArrayData) value).size())
                  .mapToObj(at -> element.getElementOrNull((ArrayData) value, at))
                  .toList());
    }
    return Key.ofEach(choices, chosen -> one(chosen.toArray(), 0));
  }

  private @Nullable Key one(@Nullable Object[] values, int first) {
    Slice[] texts = new Slice[parts.length];
    for (int i = 0; i < texts.length; i++) {
      Object value = values[first + i];
      if (value == null) {
        return null;
      }
      texts[i] = parts[i].textOf(value);
    }
    return Key.ofTexts(notText, texts);
  }

  /** Throws {@link ValidationException} unless a lookup time can have this type. */
  public static void requireTime(LogicalType type) {
    if (!type.isAnyOf(
        LogicalTypeRoot.TIMESTAMP_WITHOUT_TIME_ZONE,
        LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE,
        LogicalTypeRoot.DATE)) {
      throw new ValidationException(
          "The time of a lookup is a TIMESTAMP_LTZ, a TIMESTAMP or a DATE, not "
              + type.asSummaryString()
              + "; TO_TIMESTAMP_LTZ makes one of a number or a text");
    }
  }

  /**
   * A TIMESTAMP or a DATE is read in UTC. A time beyond the years that tables know is their first
   * or last instant.
   */
  public static long time(@Nullable Object value) {
    if (value == null) {
      return Times.NONE;
    }
    TimestampData stamp =
        value instanceof Integer days
            ? TimestampData.fromEpochMillis(TimeUnit.DAYS.toMillis(days))
            : (TimestampData) value;
    long time = Times.ofMillis(stamp.getMillisecond());
    return Times.isInstant(time) ? time + stamp.getNanoOfMillisecond() : Times.nearestInstant(time);
  }

  private static Part partOf(LogicalType type) {
    return switch (type.getTypeRoot()) {
      case CHAR, VARCHAR -> value -> Unicode.composed(Slice.of(((StringData) value).toBytes()));
      case TINYINT, SMALLINT, INTEGER, BIGINT, FLOAT, DOUBLE, BOOLEAN -> Key::textOf;
      case DECIMAL -> value -> Key.textOf(((DecimalData) value).toBigDecimal());
      case DATE -> value -> Slice.of(LocalDate.ofEpochDay((Integer) value).toString());
      case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
          value -> Slice.of(((TimestampData) value).toInstant().toString());
      default ->
          throw new ValidationException(
              "A key is text, a number, a boolean, a date or a timestamp, not "
                  + type.asSummaryString());
    };
  }
}
