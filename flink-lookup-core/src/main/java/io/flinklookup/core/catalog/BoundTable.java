package io.flinklookup.core.catalog;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.loaded.IndexFile;
import io.flinklookup.core.loaded.LoadedTable;
import io.flinklookup.core.loaded.WholeTable;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.row.FieldPacker;
import io.flinklookup.core.row.RowDecoder;
import io.flinklookup.core.table.TableDefinition;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A definition with the files that it is bound to: all that it takes to load the table anywhere.
 *
 * @param index where its {@link IndexFile} is; null if none was stored
 */
public record BoundTable(TableDefinition definition, Binding binding, @Nullable String index)
    implements Serializable {
  /** The table with these columns, within so many bytes of heap. */
  public LoadedTable load(List<FieldPath> columns, long budget) {
    return load(columns, UnaryOperator.identity(), budget);
  }

  /** As {@link #load(List, long)}, for lookups in the newest data alone. */
  public LoadedTable loadNewest(List<FieldPath> columns, long budget) {
    return load(columns, WholeTable::newestOnly, budget);
  }

  private LoadedTable load(List<FieldPath> columns, UnaryOperator<WholeTable> part, long budget) {
    // The index answers for the versions, so they must still be what they were.
    binding.versions();
    return select(
        whole ->
            part.apply(whole)
                .select(columns, "table `" + definition.name() + "`, at " + binding + ",", budget),
        budget);
  }

  /** A table that can answer for this key, with whole rows. */
  public LoadedTable loadFor(Key key, long budget) {
    return definition.matching().isExact()
        ? select(whole -> whole.selectOnly(key), budget)
        : load(List.of(RowDecoder.WHOLE_ROW), budget);
  }

  /** Decodes the files. The packer learns their columns. */
  WholeTable decode(FieldPacker packer, long budget) {
    return WholeTable.of(
        definition, binding.load(definition, new RowDecoder(definition, packer), budget), packer);
  }

  private LoadedTable select(Function<WholeTable, LoadedTable> selection, long budget) {
    if (index != null) {
      try {
        return selection.apply(IndexFile.open(binding.catalog().storage(), index, definition));
      } catch (UncheckedIOException e) {
        // A rebind deletes the index of a version that running jobs still use.
        LoggerFactory.getLogger(BoundTable.class)
            .warn(
                "table `{}` is read from its files, which is slower; `table rebind` stores a new index ({})",
                definition.name(),
                InputException.at(index, requireNonNull(e.getCause())).getMessage());
      }
    }
    return selection.apply(decode(new FieldPacker(definition.schema()), budget));
  }
}
