package io.flinklookup.jobs.plan;

import io.flinklookup.connector.jdbc.DatabaseContent;
import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Position;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.row.FieldPacker;
import io.flinklookup.core.row.RowDecoder;
import io.flinklookup.core.schema.FoundColumn;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import io.flinklookup.jobs.definition.SourceDefinition;
import io.flinklookup.jobs.definition.TableEntry;
import java.util.List;

/** Finds out which columns a table has, without loading it. */
public final class TableColumns {
  private static final int ROWS_SAMPLED = 10_000;

  private TableColumns() {}

  /**
   * Those that a catalog knows, or else those that are declared or show in the table's first rows.
   */
  public static List<FoundColumn> of(TableEntry entry) {
    var storage = new FlinkStorage();
    if (entry.source() instanceof SourceDefinition.Jdbc jdbc) {
      return new DatabaseContent(jdbc.database(), entry.table(), List.of(RowDecoder.WHOLE_ROW))
          .check();
    }
    if (entry.source() instanceof SourceDefinition.Resource resource) {
      return resource.table() != null
          ? resource.table().facts().columns()
          : sample(entry.table(), resource.bind(entry.table()).binding().newestFiles());
    }
    return sample(
        entry.table(),
        entry.source() instanceof SourceDefinition.Files files
            ? (files.isLive() ? files.files().listWatched(storage) : files.files().list(storage))
            : List.of());
  }

  /** Throws {@link BadValueException} unless the table has exactly one. */
  public static FieldPath valueOf(TableEntry entry) {
    return valueOf(entry, of(entry));
  }

  static FieldPath valueOf(TableEntry entry, List<FoundColumn> columns) {
    List<String> names = columns.stream().map(FoundColumn::name).toList();
    if (names.isEmpty() && !entry.table().matching().alsoExact()) {
      throw new BadValueException(
          "a chain passes on a column of table `"
              + entry.table().name()
              + "`, whose rows cannot tell which; declare it in `columns`");
    }
    return FieldPath.of(entry.table().valueColumn(names));
  }

  public static List<FoundColumn> sample(TableDefinition table, List<DataFile> files) {
    var packer = new FieldPacker(table.schema());
    var rows = new RowDecoder(table, packer);
    var sink =
        new RowDecoder.Sink() {
          @Override
          public void accept(Key key, Version<Slice> version, Position position) {}

          @Override
          public boolean wantsMore() {
            return rows.rows() < ROWS_SAMPLED;
          }
        };
    for (int i = files.size() - 1; i >= 0 && sink.wantsMore(); i--) {
      rows.read(new FlinkStorage(), files.get(i), Times.ALWAYS, sink);
    }
    return packer.columns();
  }
}
