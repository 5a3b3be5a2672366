package io.flinklookup.connector.datastream;

import io.flinklookup.connector.operator.LoadedLookupOperator;
import io.flinklookup.connector.table.PinnedTable;
import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.connector.table.TableContent;
import io.flinklookup.connector.table.TableCopies;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.loaded.Row;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.Preconditions;
import org.slf4j.LoggerFactory;

/** Adds a lookup in a table that is loaded whole. */
final class LoadedLookups {
  private LoadedLookups() {}

  /** Pass {@code reload} to have a restored job take this table in place of the one that it had. */
  static <T, O> SingleOutputStreamOperator<O> attach(
      TableContent content,
      boolean reload,
      LookupSettings<T> lookup,
      LookupJoin<T, FileRow, O> join,
      TypeInformation<O> type) {
    String name = content.definition().name();
    Preconditions.checkState(
        !content.columns().isEmpty(),
        "Name the columns of %s that rows should offer, with take(...)",
        name);
    PinnedTable pinned;
    try (SharedTables.Lease lease = SharedTables.load(content)) {
      lease
          .report()
          .warnings()
          .forEach(
              warning -> LoggerFactory.getLogger(LookupTable.class).warn("{}: {}", name, warning));
      pinned =
          TableCopies.of(lookup.events.getExecutionEnvironment().getConfiguration())
              .map(copies -> copies.keep(lease.pinned()))
              .orElse(lease.pinned());
    }
    var parts =
        lookup.parts(
            name, new Reader(content.columns().stream().map(FieldPath::toString).toList()), join);
    SingleOutputStreamOperator<O> result =
        lookup.events.transform(
            parts.rules().step(), type, new LoadedLookupOperator<>(pinned, reload, parts));
    return lookup.uid == null ? result : result.uid(lookup.uid);
  }

  private record Reader(List<String> columns) implements ValueAccessor.RowReader<Row, FileRow> {
    @Override
    public FileRow read(Row stored) {
      return new FileRow(stored, columns);
    }
  }
}
