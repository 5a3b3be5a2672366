package io.flinklookup.connector.datastream;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.flinklookup.connector.jdbc.DatabaseContent;
import io.flinklookup.connector.operator.LookupOperators;
import io.flinklookup.connector.table.PinnedTable;
import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.connector.table.TableContent;
import io.flinklookup.connector.table.TableCopies;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.loaded.Row;
import io.flinklookup.core.resolver.Route;
import io.flinklookup.core.row.RowView;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.Preconditions;
import org.slf4j.LoggerFactory;

/**
 * Reference data in files, in a catalog or in a database: one table, or a list or a chain of them.
 */
public abstract sealed class WholeTables extends LookupTable<FileRow>
    permits FileTable, StoredTable, WholeTables.Combined {
  WholeTables() {}

  /**
   * One table, as it now stands. Pass {@code reload} to have a restored job take it in place of the
   * one that it had.
   */
  record Part(Supplier<TableContent> content, boolean reload) {}

  abstract List<List<Part>> chains();

  /** Asks the other where this misses. Its rows offer the columns that it takes itself. */
  public final WholeTables orElse(WholeTables other) {
    return new Combined(Stream.concat(chains().stream(), other.chains().stream()).toList());
  }

  /**
   * Asks the next, at the same time, for the value of the one column that this takes. Neither may
   * be a list.
   */
  public final WholeTables then(WholeTables next) {
    Preconditions.checkState(
        chains().size() == 1 && next.chains().size() == 1,
        "A chain holds no lists; make the chains first, and join them with orElse");
    return new Combined(
        List.of(Stream.concat(chains().get(0).stream(), next.chains().get(0).stream()).toList()));
  }

  @Override
  final <T, O> SingleOutputStreamOperator<O> attach(
      LookupSettings<T> lookup, LookupJoin<T, FileRow, O> join, TypeInformation<O> type) {
    Map<String, PinnedTable> tables = new LinkedHashMap<>();
    Map<String, DatabaseContent> asked = new LinkedHashMap<>();
    Map<String, List<String>> columns = new HashMap<>();
    Map<String, RowView<Row>> views = new HashMap<>();
    List<List<Route.Stop>> route = new ArrayList<>();
    for (List<Part> chain : chains()) {
      List<Route.Stop> stops = new ArrayList<>();
      for (Part part : chain) {
        TableContent content = part.content().get();
        String name = content.definition().name();
        Preconditions.checkState(
            !content.columns().isEmpty(),
            "Name the columns of %s that rows should offer, with take(...)",
            name);
        Preconditions.checkState(
            stops.size() == chain.size() - 1 || content.columns().size() == 1,
            "A chain passes on one column, so %s must take just that",
            name);
        columns.put(name, content.columns().stream().map(FieldPath::toString).toList());
        if (content instanceof DatabaseContent database && database.isAsked()) {
          database.check();
          Preconditions.checkState(
              asked.put(name, database) == null, "The table %s stands twice in one lookup", name);
        } else {
          PinnedTable pinned = pin(content, lookup);
          PinnedTable earlier = tables.put(name, pinned);
          Preconditions.checkState(
              earlier == null || earlier.fingerprint() == pinned.fingerprint(),
              "Two different tables of one lookup are both called %s",
              name);
        }
        views.put(name, content.rows());
        stops.add(new Route.Stop(name, content.rows(), List.of(0)));
      }
      route.add(stops);
    }

    Preconditions.checkState(
        Collections.disjoint(asked.keySet(), tables.keySet()),
        "A database's table stands twice in one lookup");
    var parts = lookup.parts(new Route(route), new Reader(columns, views), join);
    Set<Boolean> reloads =
        chains().stream().flatMap(List::stream).map(Part::reload).collect(toSet());
    Preconditions.checkState(
        reloads.size() == 1, "Set reloadOnRestore on all tables of a lookup, or on none");
    boolean reload = reloads.contains(true);
    SingleOutputStreamOperator<O> result =
        lookup.events.transform(
            parts.rules().step(),
            type,
            LookupOperators.of(
                List.copyOf(tables.values()), List.copyOf(asked.values()), reload, parts));
    return lookup.uid == null ? result : result.uid(lookup.uid);
  }

  private static PinnedTable pin(TableContent content, LookupSettings<?> lookup) {
    Optional<TableCopies> kept =
        TableCopies.of(lookup.events.getExecutionEnvironment().getConfiguration());
    try (SharedTables.Lease lease =
        SharedTables.load(kept.map(copies -> copies.steady(content)).orElse(content))) {
      lease
          .report()
          .warnings()
          .forEach(
              warning ->
                  LoggerFactory.getLogger(LookupTable.class)
                      .warn("{}: {}", content.definition().name(), warning));
      return kept.map(copies -> copies.keep(lease.pinned())).orElse(lease.pinned());
    }
  }

  static final class Combined extends WholeTables {
    private final List<List<Part>> chains;

    Combined(List<List<Part>> chains) {
      this.chains = chains;
    }

    @Override
    List<List<Part>> chains() {
      return chains;
    }
  }

  private record Reader(Map<String, List<String>> columns, Map<String, RowView<Row>> views)
      implements ValueAccessor.RowReader<FileRow> {
    @Override
    public FileRow read(String table, Object stored) {
      return new FileRow(
          (Row) stored, requireNonNull(columns.get(table)), requireNonNull(views.get(table)));
    }
  }
}
