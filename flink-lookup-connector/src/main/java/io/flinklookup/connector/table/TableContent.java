package io.flinklookup.connector.table;

import io.flinklookup.core.catalog.Catalog;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.loaded.LoadedTable;
import io.flinklookup.core.loaded.Row;
import io.flinklookup.core.row.RowView;
import io.flinklookup.core.table.TableDefinition;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that it takes to load a table. */
public interface TableContent extends Serializable {
  TableDefinition definition();

  /** Those whose values are kept. */
  List<FieldPath> columns();

  /** How its rows are read. */
  default RowView<Row> rows() {
    return new Row.View();
  }

  /** Reads the table within so many bytes of heap. */
  LoadedTable load(long budget);

  /**
   * Whether two loads may fairly differ, so that no TaskManager can be held to what the client
   * found.
   */
  default boolean mayChange() {
    return false;
  }

  /** Whether lookups wait for its source as the job runs. */
  default boolean isAsked() {
    return false;
  }

  /** The same table, from a place that will not change while the checkpoints last. */
  TableContent keptIn(TableCopies copies) throws IOException;

  /** What a checkpoint holds of it: the number of a format, and where its data is. */
  byte[] identity() throws IOException;

  /** This definition and these columns, over the data that an {@link #identity} names. */
  static TableContent restore(
      TableDefinition definition,
      List<FieldPath> columns,
      byte[] identity,
      @Nullable Catalog catalog,
      @Nullable TableCopies copies)
      throws IOException {
    return ByteBuffer.wrap(identity).getInt() == CatalogContent.FORMAT
        ? CatalogContent.restore(definition, columns, identity, catalog)
        : FileContent.restore(definition, columns, identity, copies);
  }
}
