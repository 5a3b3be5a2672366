package io.flinklookup.core.schema;

import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.time.TimeField;
import io.flinklookup.core.time.TimeFormat;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is declared about the fields of a file.
 *
 * @param strict whether a field that is not declared is an error
 * @param nulls texts that stand for null, in fields at the top level
 */
public record Schema(List<Column> columns, boolean strict, List<String> nulls)
    implements Serializable {
  public static final Schema NONE = new Schema(List.of(), false, List.of());

  public Optional<Column> column(FieldPath path) {
    return columns.stream().filter(column -> column.path().equals(path)).findFirst();
  }

  /**
   * The CSV columns that hold these fields and the declared ones. A path may lead into a JSON cell.
   */
  public List<String> cellsOf(List<FieldPath> fields) {
    return Stream.concat(fields.stream(), columns.stream().map(Column::path))
        .map(this::cellOf)
        .map(FieldPath::toString)
        .toList();
  }

  /**
   * This schema, where a {@code timestamp} that is also the time setting's field has that format.
   */
  public Schema withFormatOf(@Nullable TimeField time) {
    return new Schema(
        columns.stream()
            .map(
                c ->
                    time != null && c.path().equals(time.field())
                        ? new Column(c.path(), c.type(), c.nullable(), time.format())
                        : c)
            .toList(),
        strict,
        nulls);
  }

  /**
   * How the time is read once types are applied, since they turn a {@code timestamp} into ISO 8601.
   */
  public TimeField afterTyping(TimeField time) {
    return column(time.field()).filter(column -> column.type() == ColumnType.TIMESTAMP).isPresent()
        ? new TimeField(time.field(), TimeFormat.ISO_UTC)
        : time;
  }

  private FieldPath cellOf(FieldPath field) {
    return columns.stream()
        .filter(column -> column.type() == ColumnType.JSON && column.path().covers(field))
        .map(Column::path)
        .findFirst()
        .orElse(field);
  }
}
