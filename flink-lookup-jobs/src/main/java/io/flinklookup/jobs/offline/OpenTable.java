package io.flinklookup.jobs.offline;

import static java.util.Objects.requireNonNull;

import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.core.catalog.BoundTable;
import io.flinklookup.core.enrich.Explanation;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.live.CurrentRows;
import io.flinklookup.core.loaded.LoadedTable;
import io.flinklookup.core.loaded.Row;
import io.flinklookup.core.loaded.TableLoader;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.resolver.LookupOptions;
import io.flinklookup.core.resolver.Resolution;
import io.flinklookup.core.resolver.Resolver;
import io.flinklookup.core.row.RowDecoder;
import io.flinklookup.core.row.RowView;
import io.flinklookup.core.schema.Column;
import io.flinklookup.core.table.Table;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.time.Times;
import io.flinklookup.core.yaml.DefinitionException;
import io.flinklookup.jobs.definition.SourceDefinition;
import io.flinklookup.jobs.definition.TableEntry;
import io.flinklookup.jobs.plan.LiveSource;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A table with whole rows, as it now stands.
 *
 * @param <R> a row as the table stores it
 */
public record OpenTable<R>(TableDefinition definition, Table<R> table, RowView<R> rows) {
  private static final List<FieldPath> WHOLE = List.of(RowDecoder.WHOLE_ROW);

  /** It may hold no other key than the given one. */
  public static OpenTable<?> forKey(TableEntry entry, Key key, Consumer<String> warnings)
      throws IOException, InterruptedException {
    TableDefinition definition = entry.table();
    if (entry.live() != null) {
      LiveSource source =
          LiveSource.of(entry, WHOLE, Times.ofMillis(System.currentTimeMillis()), true);
      return new OpenTable<>(
          definition,
          CurrentRows.read(definition, source.readers(), source.rows(), key::equals, warnings),
          source.rows());
    }
    if (entry.source() instanceof SourceDefinition.Resource resource) {
      return forKey(resource.bind(definition), key);
    }
    var storage = new FlinkStorage();
    LoadedTable table =
        TableLoader.load(
            storage,
            definition,
            ((SourceDefinition.Files) entry.source()).files().list(storage),
            WHOLE,
            SharedTables.budget());
    table.report().warnings().forEach(warnings);
    return new OpenTable<>(definition, table, new Row.View());
  }

  public static OpenTable<Row> forKey(BoundTable table, Key key) {
    return new OpenTable<>(
        table.definition(), table.loadFor(key, SharedTables.budget()), new Row.View());
  }

  /**
   * The key that a person typed. A part whose column has a type is read as that type, if it can be.
   *
   * @throws DefinitionException unless there is one part for each column
   */
  public static Key keyOf(TableDefinition table, List<String> parts) {
    if (parts.size() != table.key().size()) {
      throw new DefinitionException(
          List.of(
              table.key().isEmpty()
                  ? "table `" + table.name() + "` is a single timeline, and takes no key"
                  : "the key of table `%s` is %s, so it takes %s, and not %d"
                      .formatted(
                          table.name(),
                          table.key(),
                          Wording.count(table.key().size(), "value"),
                          parts.size())));
    }
    return requireNonNull(
        Key.ofJson(
            IntStream.range(0, parts.size())
                .mapToObj(i -> typed(table.schema().column(table.key().get(i)), parts.get(i)))
                .toList()));
  }

  /** Pass {@link Times#NONE} for the newest data. */
  public Answer get(Key key, long time) {
    Resolution<R> found =
        Resolver.resolve(
            table, key, time, time == Times.NONE ? LookupOptions.NEWEST : LookupOptions.DEFAULT);
    R row = found.row();
    return new Answer(
        key,
        found.lookupTime(),
        Explanation.of(definition.name(), found, rows),
        row == null ? null : rows.value(row, 0));
  }

  private static JsonValue typed(Optional<Column> column, String text) {
    JsonValue typed = JsonValue.string(text);
    try {
      return column
          .map(declared -> declared.convert(typed, true))
          .filter(value -> !value.isNull() && !value.isContainer())
          .orElse(typed);
    } catch (BadValueException noSuchKey) {
      return typed;
    }
  }
}
