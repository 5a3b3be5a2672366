package io.flinklookup.connector.jdbc;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.loaded.KeyHistory;
import io.flinklookup.core.loaded.LoadedTable;
import io.flinklookup.core.match.Matching;
import io.flinklookup.core.schema.Schema;
import io.flinklookup.core.table.Duplicates;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.table.Validity;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks a database for the histories of many keys at once, over one connection, on one thread. */
final class KeyQueries implements AutoCloseable {
  /** Within every database's limit of parameters and of items in a list. */
  static final int MOST_KEYS = 512;

  private final DatabaseContent content;
  private final Duration timesTtl;
  private final boolean needsTimes;
  private final Map<Integer, PreparedStatement> statements = new HashMap<>();
  private volatile @Nullable Connection connection;
  private @Nullable Selects selects;
  private @Nullable LoadedTable times;
  private long timesRead;

  KeyQueries(DatabaseContent content, Duration timesTtl, boolean needsNewest) {
    History history = content.definition().validity().history();
    this.content = content;
    this.timesTtl = timesTtl;
    this.needsTimes = history == History.SNAPSHOTS || (history == History.CHANGES && needsNewest);
  }

  /**
   * The history of each key, in their order. Whatever else the database's collation lets through is
   * stored under its own key, and so answers nothing. After a fault, the next call connects anew.
   */
  List<KeyHistory> fetch(List<Key> keys) throws SQLException, IOException {
    try {
      Connection open = connect();
      // Before the rows, so that no snapshot is known whose rows are not.
      LoadedTable known = needsTimes ? times(open) : null;
      List<KeyHistory> histories = new ArrayList<>();
      List<List<Object>> parameters = new ArrayList<>();
      for (int i = 0; i < keys.size(); i++) {
        parameters.addAll(requireNonNull(selects).parametersOf(keys.get(i)));
        if (i == keys.size() - 1
            || parameters.size() * Math.max(1, content.definition().key().size()) >= MOST_KEYS) {
          LoadedTable rows = rows(open, parameters);
          keys.subList(histories.size(), i + 1)
              .forEach(key -> histories.add(KeyHistory.of(rows, key, known)));
          parameters.clear();
        }
      }
      return histories;
    } catch (SQLException | RowLines.Interruption e) {
      close();
      throw e;
    }
  }

  /** Any thread may call it, to end a query that hangs. */
  @Override
  public void close() {
    org.apache.flink.util.IOUtils.closeQuietly(connection);
    connection = null;
  }

  private Connection connect() throws SQLException {
    Connection open = connection;
    if (open == null) {
      statements.clear();
      open = content.database().login().connect(content.database().maxWait());
      connection = open;
      selects = new Selects(open, content.database(), content.definition(), content.columns());
    }
    return open;
  }

  private LoadedTable rows(Connection open, List<List<Object>> keys)
      throws SQLException, IOException {
    if (keys.isEmpty()) {
      return content.decode(
          InputStream.nullInputStream(), content.definition(), content.columns(), Long.MAX_VALUE);
    }
    // A few sizes of statement, filled up with the last key, so that the database can keep their
    // plans.
    int size =
        Math.max(keys.size(), Math.min(MOST_KEYS, Integer.highestOneBit(2 * keys.size() - 1)));
    PreparedStatement select = statements.get(size);
    if (select == null) {
      select = open.prepareStatement(requireNonNull(selects).rowsOf(size));
      statements.put(size, select);
    }
    for (int i = 0; i < size; i++) {
      requireNonNull(selects).bind(select, i, keys.get(Math.min(i, keys.size() - 1)));
    }
    ResultSet found;
    try {
      found = select.executeQuery();
    } catch (SQLException e) {
      List<List<Object>> taken = isAboutData(e) ? taken(open, keys) : keys;
      if (taken.size() == keys.size()) {
        throw e;
      }
      return rows(open, taken);
    }
    return content.decode(
        new RowLines(found, requireNonNull(selects).columns(), found),
        content.definition(),
        content.columns(),
        Long.MAX_VALUE);
  }

  /**
   * Leaves out the keys that the column cannot hold, such as text beyond the database's encoding.
   * They have no rows.
   */
  private List<List<Object>> taken(Connection open, List<List<Object>> keys) throws SQLException {
    List<List<Object>> taken = new ArrayList<>();
    try (PreparedStatement trial = open.prepareStatement(requireNonNull(selects).noRowOfOneKey())) {
      for (List<Object> key : keys) {
        try {
          requireNonNull(selects).bind(trial, 0, key);
          trial.executeQuery().close();
          taken.add(key);
        } catch (SQLException e) {
          if (!isAboutData(e)) {
            throw e;
          }
        }
      }
    }
    return taken;
  }

  private static boolean isAboutData(SQLException fault) {
    return String.valueOf(fault.getSQLState()).startsWith("22");
  }

  private LoadedTable times(Connection open) throws SQLException, IOException {
    if (times == null || System.nanoTime() - timesRead >= timesTtl.toNanos()) {
      TableDefinition table = content.definition();
      String column = requireNonNull(table.validity().effective()).field().toString();
      PreparedStatement select = open.prepareStatement(requireNonNull(selects).everyTime(column));
      timesRead = System.nanoTime();
      times =
          content.decode(
              new RowLines(
                  select.executeQuery(),
                  Map.of(column, requireNonNull(selects.columns().get(column))),
                  select),
              new TableDefinition(
                  table.name(),
                  table.source(),
                  table.reading(),
                  null,
                  Schema.NONE,
                  List.of(),
                  Matching.PLAIN,
                  Validity.of(table.validity().history(), table.validity().effective()),
                  Duplicates.LAST),
              List.of(),
              Long.MAX_VALUE);
    }
    return times;
  }
}
