package io.flinklookup.connector.sql.table;

import io.flinklookup.connector.jdbc.DatabaseContent;
import io.flinklookup.connector.table.TableContent;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.table.TableDefinition;
import java.util.List;
import java.util.function.Function;

/**
 * Where a SQL table's data is.
 *
 * @param content pins the data, with these columns
 */
record Origin(TableDefinition definition, Function<List<FieldPath>, TableContent> content) {
  /** The same data, with a database's table loaded whole, and once. */
  Origin readOnce() {
    return new Origin(
        definition,
        content.andThen(
            found ->
                found instanceof DatabaseContent table
                    ? new DatabaseContent(table.database().onStart(), definition, table.columns())
                    : found));
  }
}
