package io.flinklookup.connector.sql.table;

import static java.util.Objects.requireNonNull;

import io.flinklookup.connector.sql.plan.SqlTable;
import io.flinklookup.connector.sql.value.SqlValues;
import io.flinklookup.core.loaded.LoadedTable;
import io.flinklookup.core.loaded.Row;
import io.flinklookup.core.resolver.Changes;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.resolver.Resolver;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import java.io.Serializable;
import java.util.Comparator;
import java.util.Iterator;
import java.util.stream.Stream;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.types.RowKind;

/** The rows of a scan, in an order that is the same on every reading of the same data. */
record ScanRows(SqlTable table, RowShape shape, TableOptions.Scan scan) implements Serializable {
  /** Call it once the table is open. */
  Iterator<RowData> iterator() {
    LoadedTable loaded = table.table();
    if (scan == TableOptions.Scan.NEWEST) {
      return loaded
          .keys()
          .map(key -> Resolver.resolveStored(loaded, key, loaded.newest()))
          .filter(answer -> answer.outcome() == Outcome.HIT)
          .map(answer -> requireNonNull(answer.version()))
          .map(version -> row(RowKind.INSERT, version, version.effective()))
          .iterator();
    }
    return loaded
        .keys()
        .flatMap(key -> Changes.of(loaded, key).stream())
        .sorted(Comparator.comparingLong(Changes.Change::time))
        .flatMap(this::rows)
        .iterator();
  }

  /** A deletion has the time at which its key ends, which is what Flink's temporal join goes by. */
  private Stream<RowData> rows(Changes.Change<Row> change) {
    long time = Math.max(change.time(), Times.FIRST);
    if (change.before() == null) {
      return Stream.of(row(RowKind.INSERT, requireNonNull(change.after()), time));
    }
    return change.after() == null
        ? Stream.of(row(RowKind.DELETE, change.before(), time))
        : Stream.of(
            row(RowKind.UPDATE_BEFORE, change.before(), Math.max(change.since(), Times.FIRST)),
            row(RowKind.UPDATE_AFTER, change.after(), time));
  }

  private RowData row(RowKind kind, Version<Row> version, long time) {
    GenericRowData row = shape.read(table, version.row());
    row.setRowKind(kind);
    int asOf =
        shape.isVirtual(TableOptions.AS_OF) ? shape.type().getFieldIndex(TableOptions.AS_OF) : -1;
    if (asOf >= 0) {
      // Rounded up, so that no event sees a row before its time.
      long unit =
          (long) Math.pow(10, 9 - LogicalTypeChecks.getPrecision(shape.type().getTypeAt(asOf)));
      row.setField(
          asOf,
          SqlValues.timestamp(Times.isInstant(time) ? time + Math.floorMod(-time, unit) : time));
    }
    return row;
  }
}
