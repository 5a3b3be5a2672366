package io.flinklookup.connector.datastream;

import com.fasterxml.jackson.core.io.NumberInput;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.loaded.Row;
import io.flinklookup.core.number.Numbers;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.row.RowView;
import io.flinklookup.core.schema.Column;
import io.flinklookup.core.time.TimeFormat;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A row of a {@link FileTable} or a {@link StoredTable}. Each getter gives null for a null, and
 * throws if the column was not taken or its value has no such form. A row is a view of the table:
 * emit its values, not the row.
 */
public final class FileRow {
  private static final Column FLAG = Column.of("flag", "boolean");

  private final Row row;
  private final RowView<Row> view;
  private final List<String> columns;

  FileRow(Row row, List<String> columns, RowView<Row> view) {
    this.view = view;
    this.row = row;
    this.columns = columns;
  }

  /** Text as it is; any other value as JSON. */
  public @Nullable String getString(String column) {
    return get(column, Slice::toString);
  }

  public @Nullable BigDecimal getDecimal(String column) {
    return get(column, text -> Numbers.parse(text.strip()));
  }

  public @Nullable Long getLong(String column) {
    return get(column, text -> Numbers.parseLong(text.strip()));
  }

  public @Nullable Double getDouble(String column) {
    return get(column, text -> NumberInput.parseDouble(text.toString(), true));
  }

  public @Nullable Boolean getBoolean(String column) {
    return get(
        column, text -> FLAG.convert(JsonValue.string(text.toString()), true).json().at(0) == 't');
  }

  /** A value in ISO 8601, as a {@code timestamp} column's is. */
  public @Nullable Instant getInstant(String column) {
    return get(column, text -> TimeFormat.ISO_UTC.parse(text.strip()));
  }

  /** Where the row was read, as {@code file:line}; or its database's table. */
  public String source() {
    return view.source(row);
  }

  private <V> @Nullable V get(String column, Function<Slice, V> parser) {
    int index = columns.indexOf(column);
    if (index < 0) {
      throw new IllegalArgumentException(
          "the column "
              + Wording.quote(column)
              + " was not taken"
              + Wording.suggest(column, columns));
    }
    JsonValue value = row.value(index);
    try {
      return value.isNull() ? null : parser.apply(value.text());
    } catch (BadValueException | ArithmeticException | NumberFormatException e) {
      throw new InputException(
          source(),
          "`" + column + "`: " + value.quoted() + " cannot be read so: " + e.getMessage());
    }
  }
}
