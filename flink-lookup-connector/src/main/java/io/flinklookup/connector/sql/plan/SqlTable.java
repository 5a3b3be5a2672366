package io.flinklookup.connector.sql.plan;

import static java.util.stream.Collectors.joining;

import io.flinklookup.connector.operator.StoredTally;
import io.flinklookup.connector.sql.value.SqlValues;
import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.connector.table.TableContent;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.loaded.LoadedTable;
import io.flinklookup.core.loaded.Row;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.resolver.LookupOptions;
import io.flinklookup.core.resolver.Resolution;
import io.flinklookup.core.resolver.Resolver;
import io.flinklookup.core.step.Tally;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/** A table as a statement reads it. It travels with the job, and is loaded only where that runs. */
@SuppressWarnings("NullAway.Init") // The transient fields are set in open.
public final class SqlTable implements Serializable {
  private static final long serialVersionUID = 1L;

  private final TableContent content;
  private final LookupOptions options;
  private final SqlValues.Reader[] readers;
  private transient SharedTables.@Nullable Lease lease;
  private transient LoadedTable table;
  private transient Tally tally;

  /** Pass a type for each of the content's columns. */
  public SqlTable(TableContent content, List<LogicalType> types, LookupOptions options) {
    this.content = content;
    this.options = options;
    this.readers = types.stream().map(SqlValues::readerOf).toArray(SqlValues.Reader[]::new);
  }

  public void open(MetricGroup metrics) throws IOException {
    try {
      lease = SharedTables.share(content);
    } catch (InputException e) {
      throw new SuppressRestartsException(e);
    }
    table = lease.table();
    tally = new Tally();
    // One operator may hold several lookups in one table.
    StoredTally.showOutcomes(
        tally,
        metrics
            .addGroup("table", name())
            .addGroup(
                "columns",
                content.columns().stream().map(FieldPath::toString).collect(joining("_"))));
  }

  public String name() {
    return content.definition().name();
  }

  public LoadedTable table() {
    return table;
  }

  public Resolution<Row> resolve(@Nullable Key key, long time) {
    Resolution<Row> answer = Resolver.resolve(table, key, time, options);
    tally.add(answer.outcome(), 1);
    return answer;
  }

  /** The value of the kept column that has this index, in its SQL type. */
  public @Nullable Object value(Row row, int column) {
    try {
      return readers[column].read(row.value(column));
    } catch (BadValueException e) {
      throw new SuppressRestartsException(
          new InputException(row.source(), e.in(content.columns().get(column)).reason()));
    }
  }

  public void close() {
    if (lease != null) {
      lease.close();
      lease = null;
    }
  }
}
