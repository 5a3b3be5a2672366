package io.flinklookup.connector.sql.plan;

import static java.util.stream.Collectors.joining;

import io.flinklookup.connector.jdbc.DatabaseContent;
import io.flinklookup.connector.jdbc.Fetchers;
import io.flinklookup.connector.operator.LookupMetrics;
import io.flinklookup.connector.sql.value.SqlValues;
import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.connector.table.TableContent;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.loaded.LoadedTable;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.resolver.LookupOptions;
import io.flinklookup.core.resolver.Resolution;
import io.flinklookup.core.resolver.Route;
import io.flinklookup.core.resolver.Search;
import io.flinklookup.core.step.Count;
import io.flinklookup.core.step.Tally;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/**
 * The tables of one lookup or scan, as a statement reads them. It travels with the job, and is
 * loaded only where that runs.
 */
@SuppressWarnings("NullAway.Init") // The transient fields are set in open.
public final class SqlTable implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Route route;
  private final List<TableContent> contents = new ArrayList<>();
  private final List<FieldPath> columns;
  private final LookupOptions options;
  private final SqlValues.Reader[] readers;
  private transient List<SharedTables.Lease> leases;
  private transient Search search;
  private transient Fetchers fetchers;
  private transient Tally tally;

  /**
   * Each chain's last table keeps the same columns, of these types. Each before it keeps its value.
   */
  public SqlTable(List<List<TableContent>> chains, List<LogicalType> types, LookupOptions options) {
    this.route =
        new Route(chains.stream().map(chain -> chain.stream().map(this::stop).toList()).toList());
    this.columns = chains.get(0).get(chains.get(0).size() - 1).columns();
    this.options = options;
    this.readers = types.stream().map(SqlValues::readerOf).toArray(SqlValues.Reader[]::new);
  }

  public void open(MetricGroup metrics) throws IOException {
    leases = new ArrayList<>();
    Map<String, LoadedTable> tables = new HashMap<>();
    List<DatabaseContent> asked = new ArrayList<>();
    for (TableContent content : contents) {
      if (content.isAsked()) {
        asked.add((DatabaseContent) content);
        continue;
      }
      try {
        leases.add(SharedTables.share(content));
      } catch (InputException e) {
        throw new SuppressRestartsException(e);
      }
      tables.put(content.definition().name(), leases.get(leases.size() - 1).table());
    }
    search = new Search(route, tables);
    fetchers = new Fetchers(route, tables, asked, options, metrics);
    tally = new Tally();
    // One operator may hold several lookups in one table.
    LookupMetrics.show(
        tally,
        metrics
            .addGroup("table", route.first().table())
            .addGroup("columns", columns.stream().map(FieldPath::toString).collect(joining("_"))));
  }

  public Route route() {
    return route;
  }

  /** The first table. */
  public LoadedTable table() {
    return leases.get(0).table();
  }

  public Resolution<?> resolve(@Nullable Key key, long time) {
    Resolution<?> answer = search.find(key, time, options, false);
    tally.add(answer.outcome(), 1);
    return answer;
  }

  /** Whether lookups wait for a database. */
  public boolean isAsked() {
    return contents.stream().anyMatch(TableContent::isAsked);
  }

  /**
   * As {@link #resolve}, in one table that {@link #isAsked}. An outage fails the future, since SQL
   * has no place for a reject.
   */
  public CompletableFuture<Resolution<?>> ask(@Nullable Key key, long time) {
    Fetchers.Round round = fetchers.round();
    Resolution<?> known = round.search().find(key, time, options, false);
    CompletableFuture<Void> awaited = round.takeAwaited();
    return awaited == null
        ? CompletableFuture.completedFuture(answered(known))
        : awaited.thenApply(unused -> answered(round.search().find(key, time, options, false)));
  }

  private synchronized Resolution<?> answered(Resolution<?> answer) {
    if (answer.outcome().isError()) {
      throw new InputException(String.valueOf(answer.detail()));
    }
    tally.add(answer.outcome(), 1);
    tally.add(Count.STALE, answer.stale() ? 1 : 0);
    return answer;
  }

  /** The value of a column, in its SQL type. Pass a row of the stop's table. */
  public @Nullable Object value(Route.Stop stop, Object row, int column) {
    try {
      return readers[column].read(stop.value(row, column));
    } catch (BadValueException e) {
      throw new SuppressRestartsException(
          new InputException(stop.source(row), e.in(columns.get(column)).reason()));
    }
  }

  public void close() {
    if (leases != null) {
      leases.forEach(SharedTables.Lease::close);
      leases.clear();
    }
    if (fetchers != null) {
      fetchers.close();
    }
  }

  private Route.Stop stop(TableContent content) {
    String name = content.definition().name();
    if (contents.stream()
        .anyMatch(other -> other.definition().name().equals(name) && !other.equals(content))) {
      throw new ValidationException(
          "One call cannot read table `" + name + "` in two ways; make a call for each");
    }
    contents.add(content);
    return new Route.Stop(
        name, content.rows(), IntStream.range(0, content.columns().size()).boxed().toList());
  }
}
