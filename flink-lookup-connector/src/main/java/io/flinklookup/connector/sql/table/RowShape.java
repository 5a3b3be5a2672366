package io.flinklookup.connector.sql.table;

import io.flinklookup.connector.sql.plan.SqlErrors;
import io.flinklookup.connector.sql.plan.SqlTable;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.resolver.LookupOptions;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.types.logical.RowType;

/** The fields of the rows that a SQL table gives: columns of the table, and virtual ones. */
final class RowShape implements Serializable {
  private static final long serialVersionUID = 1L;

  private final RowType type;

  /** For each field, its index among the kept columns; -1 for a virtual one. */
  private final int[] columns;

  private final Set<String> virtual;

  RowShape(RowType type, Set<String> virtual) {
    this.type = type;
    this.virtual = Set.copyOf(virtual);
    List<String> kept = type.getFieldNames().stream().filter(name -> !isVirtual(name)).toList();
    this.columns = type.getFieldNames().stream().mapToInt(kept::indexOf).toArray();
  }

  boolean isVirtual(String name) {
    return virtual.contains(name);
  }

  RowShape projected(RowType fields) {
    return new RowShape(fields, virtual);
  }

  RowType type() {
    return type;
  }

  SqlTable table(Origin origin, LookupOptions options) {
    List<RowType.RowField> kept =
        type.getFields().stream().filter(field -> !isVirtual(field.getName())).toList();
    return new SqlTable(
        List.of(
            List.of(
                SqlErrors.validating(
                    () ->
                        origin
                            .content()
                            .apply(
                                kept.stream()
                                    .map(field -> FieldPath.of(field.getName()))
                                    .toList())))),
        kept.stream().map(RowType.RowField::getType).toList(),
        options);
  }

  /** The virtual fields are left null. */
  GenericRowData read(SqlTable table, Object row) {
    var values = new GenericRowData(columns.length);
    for (int field = 0; field < columns.length; field++) {
      if (columns[field] >= 0) {
        values.setField(field, table.value(table.route().first(), row, columns[field]));
      }
    }
    return values;
  }
}
