package io.flinklookup.jobs.offline;

import io.flinklookup.connector.jdbc.Caching;
import io.flinklookup.connector.jdbc.DatabaseContent;
import io.flinklookup.connector.jdbc.Fetcher;
import io.flinklookup.connector.jdbc.Fetchers;
import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.connector.table.CatalogContent;
import io.flinklookup.connector.table.FileContent;
import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.json.JsonTape;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.live.CurrentRows;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.resolver.Route;
import io.flinklookup.core.resolver.Search;
import io.flinklookup.core.row.RowDecoder;
import io.flinklookup.core.row.RowView;
import io.flinklookup.core.table.Table;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.time.Times;
import io.flinklookup.core.yaml.DefinitionException;
import io.flinklookup.jobs.definition.SourceDefinition;
import io.flinklookup.jobs.definition.TableEntry;
import io.flinklookup.jobs.plan.LiveSource;
import io.flinklookup.jobs.plan.TableColumns;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;

/**
 * Tables with whole rows, as they now stand. Each is opened when it is first asked, and no further
 * than needed.
 */
public final class OpenTables implements Search.Opener, AutoCloseable {
  private static final List<FieldPath> WHOLE = List.of(RowDecoder.WHOLE_ROW);

  private final Function<String, TableEntry> entries;
  private final Consumer<String> warnings;
  private final Map<String, TableEntry> known = new HashMap<>();
  private final Map<String, Table<?>> whole = new HashMap<>();

  private final List<SharedTables.Lease> leases = new ArrayList<>();
  private final boolean allKeys;

  /**
   * Pass what finds a table by its name, and throws if there is none; and whether other keys are
   * needed than those asked for.
   */
  public OpenTables(
      Function<String, TableEntry> entries, boolean allKeys, Consumer<String> warnings) {
    this.allKeys = allKeys;
    this.entries = entries;
    this.warnings = warnings;
  }

  public TableEntry entry(String name) {
    return known.computeIfAbsent(name, entries);
  }

  /** The route through these tables. Its one column is the whole row. */
  public Route route(List<List<String>> names) {
    return new Route(
        names.stream()
            .map(
                chain ->
                    IntStream.range(0, chain.size())
                        .mapToObj(i -> stop(entry(chain.get(i)), i == chain.size() - 1))
                        .toList())
            .toList());
  }

  /** A catalog's table of exact keys is read only where the key would be. */
  @Override
  public Table<?> open(String name, Key key) {
    TableEntry entry = entry(name);
    if (entry.source() instanceof SourceDefinition.Jdbc jdbc
        && jdbc.database().caching() instanceof Caching.OnDemand) {
      try (Fetcher fetcher = content(entry, jdbc).open(new UnregisteredMetricsGroup(), true)) {
        CompletableFuture<Table<?>> table = fetcher.request(key);
        Fetchers.await(table);
        return table.join();
      }
    }
    return entry.source() instanceof SourceDefinition.Resource resource
            && resource.table() != null
            && entry.live() == null
            && entry.table().matching().isExact()
            && !allKeys
        ? resource.bind(entry.table()).loadFor(key, SharedTables.budget())
        : whole(name);
  }

  @Override
  public void close() {
    leases.forEach(SharedTables.Lease::close);
    leases.clear();
  }

  private Table<?> whole(String name) {
    return whole.computeIfAbsent(name, unused -> load(entry(name)));
  }

  private Table<?> load(TableEntry entry) {
    TableDefinition definition = entry.table();
    if (entry.live() != null) {
      LiveSource source =
          LiveSource.of(entry, WHOLE, Times.ofMillis(System.currentTimeMillis()), true);
      return CurrentRows.read(definition, source.readers(), source.rows(), warnings);
    }
    if (entry.source() instanceof SourceDefinition.Jdbc jdbc) {
      return content(entry, jdbc).load(SharedTables.budget());
    }
    var storage = new FlinkStorage();
    SharedTables.Lease lease =
        SharedTables.share(
            entry.source() instanceof SourceDefinition.Resource resource
                ? new CatalogContent(resource.bind(definition), WHOLE, false)
                : new FileContent(
                    storage,
                    definition,
                    ((SourceDefinition.Files) entry.source()).files().list(storage),
                    WHOLE));
    leases.add(lease);
    lease.report().warnings().forEach(warnings);
    return lease.table();
  }

  /** Somebody waits for the answer, so an outage is not sat out. */
  private static DatabaseContent content(TableEntry entry, SourceDefinition.Jdbc jdbc) {
    return new DatabaseContent(jdbc.database().maxWait(Duration.ZERO, false), entry.table(), WHOLE);
  }

  private static Route.Stop stop(TableEntry entry, boolean last) {
    RowView<?> rows = entry.rows();
    try {
      return new Route.Stop(
          entry.table().name(),
          last ? rows : new FieldOfRow<>(rows, TableColumns.valueOf(entry)),
          List.of(0));
    } catch (BadValueException e) {
      throw new DefinitionException(e.reason());
    }
  }

  private record FieldOfRow<R>(RowView<R> rows, FieldPath field) implements RowView<R> {
    @Override
    public JsonValue value(R row, int column) {
      var tape = new JsonTape();
      return field.read(tape, tape.add(rows.value(row, column)));
    }

    @Override
    public String source(R row) {
      return rows.source(row);
    }
  }
}
