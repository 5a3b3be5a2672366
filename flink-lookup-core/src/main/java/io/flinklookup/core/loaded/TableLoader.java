package io.flinklookup.core.loaded;

import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Position;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.match.Matching;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.row.RowDecoder;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.table.VersionHeader;
import io.flinklookup.core.time.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** Reads a table's files into a {@link LoadedTable}: whole, or not at all. */
public final class TableLoader implements RowDecoder.Sink {
  private final SourceLines sources = new SourceLines();
  private final IndexBuilder index;
  private final ByteBuilder encoded = new ByteBuilder();

  private TableLoader(TableDefinition table, long budget) {
    this.index = new IndexBuilder(table, budget, sources);
  }

  /**
   * Loads the table from these files, in their order.
   *
   * @param columns the only ones whose values are kept
   * @param budget the most bytes of heap that loading may take
   * @throws io.flinklookup.core.problem.InputException on the first bad line, or once the budget is
   *     spent
   */
  public static LoadedTable load(
      Storage storage,
      TableDefinition table,
      List<DataFile> files,
      List<FieldPath> columns,
      long budget) {
    return load(
        storage,
        table,
        files,
        table.validity()::effectiveOf,
        new RowDecoder(table, columns),
        budget);
  }

  /** As the other {@code load}, with what says when the rows of a file take effect. */
  public static LoadedTable load(
      Storage storage,
      TableDefinition table,
      List<DataFile> files,
      ToLongFunction<DataFile> effective,
      RowDecoder rows,
      long budget) {
    var loader = new TableLoader(table, budget);
    for (DataFile file : files) {
      loader.sources.startFile(file);
      rows.read(storage, file, effective.applyAsLong(file), loader);
    }
    rows.requireColumns();
    List<String> warnings = new ArrayList<>();
    if (rows.keyless() > 0) {
      warnings.add("passed over " + Wording.count(rows.keyless(), "row") + " with no key");
    }
    if (loader.index.rows() == 0) {
      warnings.add("it has no rows, so every lookup will miss");
    }
    return loader.index.build(
        rows.columnsAsFound(),
        rows.replaced(),
        warnings,
        rows.packs() ? Matching.PLAIN : table.matching());
  }

  @Override
  public void accept(Key key, Version<Slice> version, Position position) {
    encoded.clear();
    VersionHeader.write(
        sources.number(position.line()), version.deleted(), version.until(), Times.NONE, encoded);
    encoded.write(version.row());
    index.add(key, version.effective(), encoded.slice());
  }

  @Override
  public void pause(DataFile file) {
    index.requireRoom(file);
  }
}
