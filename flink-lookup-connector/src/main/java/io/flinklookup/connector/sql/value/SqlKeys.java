package io.flinklookup.connector.sql.value;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Unicode;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.time.Times;
import java.io.Serializable;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/** Makes keys and times of SQL's internal values. */
public final class SqlKeys implements Serializable {
  private static final long serialVersionUID = 1L;

  private interface Part extends Serializable {
    Slice textOf(Object value);
  }

  private final Part[] parts;

  /** Throws {@link ValidationException} if a part cannot have its type. */
  public SqlKeys(List<LogicalType> types) {
    this.parts = types.stream().map(SqlKeys::partOf).toArray(Part[]::new);
  }

  /** The key whose parts stand at this index and after it; null if one is null. */
  public @Nullable Key read(@Nullable Object[] values, int first) {
    Slice[] texts = new Slice[parts.length];
    for (int i = 0; i < texts.length; i++) {
      Object value = values[first + i];
      if (value == null) {
        return null;
      }
      texts[i] = parts[i].textOf(value);
    }
    return Key.ofTexts(texts);
  }

  /** Throws {@link ValidationException} unless a key's parts can have these types. */
  public static void requireKey(List<LogicalType> types) {
    types.forEach(SqlKeys::partOf);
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
