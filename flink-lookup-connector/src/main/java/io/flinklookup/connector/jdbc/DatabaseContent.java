package io.flinklookup.connector.jdbc;

import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.connector.table.FileContent;
import io.flinklookup.connector.table.TableContent;
import io.flinklookup.connector.table.TableCopies;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.loaded.LoadedTable;
import io.flinklookup.core.loaded.Row;
import io.flinklookup.core.loaded.TableLoader;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.row.RowView;
import io.flinklookup.core.schema.FoundColumn;
import io.flinklookup.core.table.TableDefinition;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.apache.flink.metrics.MetricGroup;
import org.jspecify.annotations.Nullable;

/**
 * A database's table, with the columns that are read.
 *
 * @param planned tells one job's reading from another's
 */
public record DatabaseContent(
    Database database, TableDefinition definition, List<FieldPath> columns, UUID planned)
    implements TableContent {
  private static final int ROWS_A_FETCH = 10_000;

  public DatabaseContent(Database database, TableDefinition definition, List<FieldPath> columns) {
    this(database, definition, columns, UUID.randomUUID());
  }

  /**
   * The columns that are read. Throws {@link io.flinklookup.core.problem.InputException} unless the
   * database answers at once, and has them.
   */
  public List<FoundColumn> check() {
    return new Retries(database, Duration.ZERO)
        .run(
            () -> {
              try (Connection connection = database.login().connect(database.maxWait())) {
                return new Selects(connection, database, definition, columns)
                    .columns().entrySet().stream()
                        .map(
                            column ->
                                new FoundColumn(
                                    column.getKey(), column.getValue().type(), true, 0, 0))
                        .toList();
              }
            });
  }

  /**
   * Throws {@link InputException} if the database says that a name, the statement or the login is
   * wrong, which no wait would mend. It need not be reachable from here.
   */
  public void refuseMistakes() {
    try (Connection connection = database.login().connect(Duration.ZERO)) {
      var unused = new Selects(connection, database, definition, columns);
    } catch (SQLException e) {
      if (String.valueOf(e.getSQLState()).matches("(42|28).*")) {
        throw new InputException(database.label(), database.login().describe(e));
      }
    } catch (InputException reportedWhereItRuns) {
      // The client may lack the driver.
    }
  }

  /** Sits out an outage. */
  @Override
  public LoadedTable load(long budget) {
    return load(new Retries(database, database.maxWait()), budget);
  }

  @Override
  public boolean mayChange() {
    return true;
  }

  @Override
  public boolean isAsked() {
    return !database.isLoadedOnce();
  }

  /** Its rows as they now are, in a file. */
  @Override
  public TableContent keptIn(TableCopies copies) {
    DataFile copy =
        new Retries(database, database.maxWait())
            .run(
                () -> {
                  try (InputStream rows = everyRow()) {
                    return copies.copy(rows, database.label());
                  }
                });
    return new FileContent(new FlinkStorage(), definition, List.of(copy), columns);
  }

  @Override
  public byte[] identity() {
    return new byte[0];
  }

  /** A database's rows have no lines, so each names just its table. */
  @Override
  public RowView<Row> rows() {
    return rowsOf(database);
  }

  public static RowView<Row> rowsOf(Database database) {
    return new Rows(database.label());
  }

  /** The table for lookups that wait for the database. */
  public Fetcher open(MetricGroup metrics, boolean needsNewest) {
    return database.caching() instanceof Caching.OnDemand cache
        ? SharedSources.share(
            List.of(planned, needsNewest),
            () -> new KeyCache(this, cache, needsNewest),
            metrics,
            definition.name())
        : SharedSources.share(planned, () -> new RefreshedTable(this), metrics, definition.name());
  }

  LoadedTable load(Retries retries, long budget) {
    return retries.run(() -> decode(everyRow(), definition, columns, budget));
  }

  LoadedTable decode(InputStream rows, TableDefinition table, List<FieldPath> kept, long budget)
      throws IOException {
    try (rows) {
      return TableLoader.load(
          new OneStream(rows),
          table,
          List.of(new DataFile(definition.source(), definition.source(), 0, 0, 0)),
          kept,
          budget);
    }
  }

  private InputStream everyRow() throws SQLException, IOException {
    Connection connection = database.login().connect(Duration.ofHours(1));
    try {
      var selects = new Selects(connection, database, definition, columns);
      // Or else PostgreSQL's driver would hold all rows at once.
      connection.setAutoCommit(false);
      PreparedStatement select = connection.prepareStatement(selects.everyRow());
      select.setFetchSize(ROWS_A_FETCH);
      return new RowLines(select.executeQuery(), selects.columns(), connection);
    } catch (SQLException | RuntimeException e) {
      connection.close();
      throw e;
    }
  }

  private record Rows(String label) implements RowView<Row> {
    @Override
    public JsonValue value(Row row, int column) {
      return row.value(column);
    }

    @Override
    public String source(Row row) {
      return label;
    }
  }

  private record OneStream(InputStream rows) implements Storage {
    @Override
    public @Nullable Entry find(String path) {
      return null;
    }

    @Override
    public List<Entry> list(String folder) {
      return List.of();
    }

    @Override
    public InputStream open(String path, long offset) {
      return rows;
    }
  }
}
