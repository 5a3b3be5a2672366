package io.flinklookup.core.resolver;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.loaded.Row;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.Table;
import io.flinklookup.core.table.Version;

/**
 * Another place for a table: it knows a span of time only, and gives the resolver no short cuts.
 */
record PlainTable(Table<Row> rows, long keptFrom, long completeThrough) implements Table<Row> {
  @Override
  public History history() {
    return rows.history();
  }

  @Override
  public Version<Row> atOrBefore(Key key, long time) {
    Version<Row> found = rows.atOrBefore(key, time);
    return found == null
        ? null
        : new Version<>(
            found.effective(), found.until(), found.deleted(), found.effective() - 1, found.row());
  }

  @Override
  public Version<Row> after(Key key, long time) {
    return rows.after(key, time);
  }

  @Override
  public long snapshotAt(long time) {
    return rows.snapshotAt(time);
  }

  @Override
  public long newest() {
    return rows.newest();
  }

  @Override
  public long snapshotAfter(long time) {
    return rows.snapshotAfter(time);
  }
}
