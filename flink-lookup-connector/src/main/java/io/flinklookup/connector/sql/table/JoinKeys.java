package io.flinklookup.connector.sql.table;

import io.flinklookup.connector.sql.plan.SqlTable;
import io.flinklookup.connector.sql.value.SqlKeys;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.resolver.LookupOptions;
import io.flinklookup.core.resolver.Resolution;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.time.Times;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * What the equalities of a lookup join mean: the key, the time, and conditions on other columns.
 */
final class JoinKeys implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The field of the table that each equality is on. */
  private final int[] fields;

  private final RowData.FieldGetter[] values;
  private final int[] keyParts;
  private final int time;
  private final int[] conditions;
  private final SqlKeys keys;

  /**
   * Throws {@link ValidationException} if the join lacks a part of the key, or a time that is
   * needed.
   */
  JoinKeys(RowShape shape, int[][] equalities, TableDefinition table, LookupOptions options) {
    RowType row = shape.type();
    fields = Arrays.stream(equalities).mapToInt(path -> path[0]).toArray();
    values =
        IntStream.range(0, fields.length)
            .mapToObj(i -> RowData.createFieldGetter(row.getTypeAt(fields[i]).copy(true), i))
            .toArray(RowData.FieldGetter[]::new);
    List<String> named = Arrays.stream(fields).mapToObj(row.getFieldNames()::get).toList();
    List<String> key =
        table.matching().isExact()
            ? table.key().stream().map(FieldPath::toString).toList()
            : List.of(TableOptions.LOOKUP_KEY);
    if (!named.containsAll(key)) {
      throw new ValidationException(
          "A lookup join on table `%s` needs an equality on each of %s, and has one on %s. A column and what it equals must have the same type"
              .formatted(table.name(), key, named));
    }
    keyParts = key.stream().mapToInt(named::indexOf).toArray();
    keys = new SqlKeys(key.stream().map(part -> row.getTypeAt(row.getFieldIndex(part))).toList());
    time = shape.isVirtual(TableOptions.AS_OF) ? named.indexOf(TableOptions.AS_OF) : -1;
    if (time < 0 && options.needsEventTime(table.validity().history(), false)) {
      throw new ValidationException(
          ("Table `%s` has history, and the join does not say when to read it. Add `AND <table>.as_of = <the event's time>`, where as_of is a column of that time's type;"
                  + " shift it with the option 'offset', or set 'full-history' = 'true' for the newest data")
              .formatted(table.name()));
    }
    conditions =
        IntStream.range(0, fields.length)
            .filter(i -> i != time && !key.contains(named.get(i)))
            .toArray();
    if (key.isEmpty() && conditions.length > 0) {
      throw TableDdl.keyless(table.name());
    }
  }

  @Nullable Key key(RowData asked) {
    @Nullable Object[] parts = new Object[keyParts.length];
    Arrays.setAll(parts, i -> values[keyParts[i]].getFieldOrNull(asked));
    return keys.read(parts, 0);
  }

  long time(RowData asked) {
    return time < 0 ? Times.NONE : SqlKeys.time(values[time].getFieldOrNull(asked));
  }

  /**
   * The row with the key and the time as they were asked for, if it meets the other equalities.
   * Flink checks none of them again.
   */
  List<RowData> answer(RowData asked, Resolution<?> found, RowShape shape, SqlTable table) {
    Object hit = found.row();
    if (hit == null) {
      return List.of();
    }
    GenericRowData row = shape.read(table, hit);
    for (int condition : conditions) {
      Object value = row.getField(fields[condition]);
      if (value == null || !value.equals(values[condition].getFieldOrNull(asked))) {
        return List.of();
      }
    }
    for (int i = 0; i < fields.length; i++) {
      row.setField(fields[i], values[i].getFieldOrNull(asked));
    }
    return List.of(row);
  }
}
