package io.flinklookup.connector.jdbc;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.UnknownColumnsException;
import io.flinklookup.core.row.RowDecoder;
import io.flinklookup.core.schema.Column;
import io.flinklookup.core.table.TableDefinition;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The statements that read one table. Every name in them is quoted, and every key is a parameter.
 */
final class Selects {
  private static final String NO_PRIVILEGE = "42501";

  private final Database database;
  private final TableDefinition table;
  private final String quote;
  private final String from;
  private final List<DatabaseColumn> all;

  /** The columns that are read, under the job's names for them. */
  private final Map<String, DatabaseColumn> read = new LinkedHashMap<>();

  private final List<DatabaseColumn> key;
  private String order;
  private final boolean postgres;

  /**
   * Asks the database what the table holds. Throws {@link UnknownColumnsException} if that lacks
   * one of the columns.
   */
  Selects(Connection connection, Database database, TableDefinition table, List<FieldPath> columns)
      throws SQLException {
    this.database = database;
    this.table = table;
    DatabaseMetaData about = connection.getMetaData();
    this.quote = about.getIdentifierQuoteString();
    this.postgres = about.getDatabaseProductName().equals("PostgreSQL");
    List<String> name =
        database.table() == null
            ? List.of()
            : nameOf(connection, List.of(database.table().split("\\.", -1)));
    this.from =
        name.isEmpty()
            ? "("
                + requireNonNull(database.query()).replaceFirst("[\\s;]+$", "")
                + "\n) source_rows"
            : qualified(name);
    this.all = columnsOf(connection, from);
    choose(
        Stream.of(
                table.key(),
                table.validity().fields(),
                table.schema().columns().stream().map(Column::path).toList(),
                columns)
            .flatMap(List::stream)
            .distinct()
            .toList());
    this.key = table.key().stream().map(this::keyColumn).toList();
    List<String> primary = name.isEmpty() ? List.of() : primaryKey(connection, name);
    order =
        primary.isEmpty()
            ? orderBy(all)
            : primary.stream().map(this::quoted).collect(joining(", "));
    if (!mayRead(connection)) {
      // The user may be granted only some columns.
      order = orderBy(read.values());
      readNothing(connection);
    }
  }

  /** Rows have no order of their own, and duplicates must be settled alike in every reading. */
  private String orderBy(Collection<DatabaseColumn> columns) {
    return Stream.concat(
            columns.stream().filter(DatabaseColumn::isOrdered).map(column -> quoted(column.name())),
            read.values().stream()
                .filter(column -> postgres && !column.isOrdered())
                .map(column -> "CAST(" + quoted(column.name()) + " AS text)"))
        .collect(joining(", "));
  }

  private boolean mayRead(Connection connection) throws SQLException {
    try {
      readNothing(connection);
      return true;
    } catch (SQLException e) {
      if (!NO_PRIVILEGE.equals(e.getSQLState())) {
        throw e;
      }
      return false;
    }
  }

  private void readNothing(Connection connection) throws SQLException {
    try (PreparedStatement select = connection.prepareStatement(rowsWhere("1 = 0"))) {
      select.executeQuery().close();
    }
  }

  Map<String, DatabaseColumn> columns() {
    return read;
  }

  String everyRow() {
    return rowsWhere(hasKey());
  }

  /** The distinct effective times, as a table's one column. */
  String everyTime(String column) {
    return "SELECT DISTINCT "
        + quoted(requireNonNull(read.get(column)).name())
        + " FROM "
        + from
        + " WHERE "
        + hasKey();
  }

  /** The rows of so many keys. */
  String rowsOf(int keys) {
    return rowsWhere(isOneOf(keys));
  }

  /** Reads nothing, so that only the key can make it fail. */
  String noRowOfOneKey() {
    return rowsWhere("1 = 0 AND (" + isOneOf(1) + ")");
  }

  /** Sets the parameters of a statement's key at this position. */
  void bind(PreparedStatement select, int position, List<Object> parts) throws SQLException {
    for (int i = 0; i < parts.size(); i++) {
      int index = position * parts.size() + i + 1;
      if (takesUntypedText(key.get(i))) {
        select.setObject(index, parts.get(i), Types.OTHER);
      } else {
        select.setObject(index, parts.get(i));
      }
    }
  }

  /** A cast would forgo the index, and spell an inet otherwise than its rows do. */
  private boolean takesUntypedText(DatabaseColumn column) {
    return postgres && column.kind() == DatabaseColumn.Kind.OTHER;
  }

  private String isOneOf(int keys) {
    List<String> parts =
        key.stream()
            .map(
                column ->
                    column.isOrdered() || takesUntypedText(column)
                        ? quoted(column.name())
                        : "CAST(" + quoted(column.name()) + " AS VARCHAR(4000))")
            .toList();
    return parts.isEmpty()
        ? hasKey()
        : parts.size() == 1
            ? parts.get(0) + " IN (" + String.join(",", Collections.nCopies(keys, "?")) + ")"
            : String.join(
                " OR ",
                Collections.nCopies(
                    keys,
                    parts.stream().map(part -> part + " = ?").collect(joining(" AND ", "(", ")"))));
  }

  /**
   * The parameters to ask with, so as to get at least the key's rows; none if it can have no rows.
   */
  List<List<Object>> parametersOf(Key asked) {
    List<@Nullable String> parts = asked.parts();
    if (parts.size() != Math.max(1, key.size())) {
      return List.of();
    }
    List<List<Object>> choices = new ArrayList<>(key.size());
    int count = 1;
    for (int i = 0; i < key.size(); i++) {
      choices.add(key.get(i).parameters(String.valueOf(parts.get(i))));
      count *= choices.get(i).size();
    }
    List<List<Object>> combinations = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      combinations.add(Key.combination(choices, i));
    }
    return combinations;
  }

  private String rowsWhere(String condition) {
    return "SELECT "
        + (read.isEmpty()
            ? "1"
            : read.values().stream().map(column -> quoted(column.name())).collect(joining(", ")))
        + " FROM "
        + from
        + " WHERE "
        + condition
        + (order.isEmpty() ? "" : " ORDER BY " + order);
  }

  private String hasKey() {
    return key.isEmpty()
        ? "1 = 1"
        : key.stream()
            .map(column -> quoted(column.name()) + " IS NOT NULL")
            .collect(joining(" AND "));
  }

  private void choose(List<FieldPath> named) {
    List<String> unknown = new ArrayList<>();
    for (FieldPath field : named) {
      // A path may lead into a column of JSON.
      String name =
          find(field.toString()).isPresent()
              ? field.toString()
              : field.toString().split("\\.", -1)[0];
      if (!field.equals(RowDecoder.WHOLE_ROW)) {
        find(name)
            .ifPresentOrElse(column -> read.put(name, column), () -> unknown.add(field.toString()));
      }
    }
    if (!unknown.isEmpty()) {
      throw new UnknownColumnsException(
          database.label(), unknown, all.stream().map(DatabaseColumn::name).toList());
    }
    if (named.contains(RowDecoder.WHOLE_ROW)) {
      all.stream()
          .filter(column -> !read.containsValue(column))
          .forEach(column -> read.put(column.name(), column));
    }
  }

  private Optional<DatabaseColumn> find(String name) {
    return all.stream()
        .filter(column -> column.name().equals(name))
        .findFirst()
        .or(() -> all.stream().filter(column -> column.name().equalsIgnoreCase(name)).findFirst());
  }

  private DatabaseColumn keyColumn(FieldPath part) {
    DatabaseColumn column = read.get(part.toString());
    if (column == null) {
      throw new InputException(
          database.label(),
          "the key `" + part + "` lies inside a column; make it a column of its own in a `query`");
    }
    if (database.caching() instanceof Caching.OnDemand
        && table
            .schema()
            .column(part)
            .filter(declared -> !column.canHold(declared.type()))
            .isPresent()) {
      throw new InputException(
          database.label(),
          "the key `"
              + part
              + "` is declared with another type than it has there, so the database cannot be asked for it; cast it in a `query`, or use `cache: on-start`");
    }
    return column;
  }

  /**
   * The name as it is written; or, if there is no such table, in the letter case that the database
   * gives to names without quotes.
   */
  private List<String> nameOf(Connection connection, List<String> written) throws SQLException {
    try {
      columnsOf(connection, qualified(written));
      return written;
    } catch (SQLException e) {
      boolean upper = connection.getMetaData().storesUpperCaseIdentifiers();
      return written.stream()
          .map(part -> upper ? part.toUpperCase(Locale.ROOT) : part.toLowerCase(Locale.ROOT))
          .toList();
    }
  }

  private static List<DatabaseColumn> columnsOf(Connection connection, String from)
      throws SQLException {
    // Described and not run, since the user may be granted only some columns.
    try (PreparedStatement select =
        connection.prepareStatement("SELECT * FROM " + from + " WHERE 1 = 0")) {
      ResultSetMetaData described = select.getMetaData();
      List<DatabaseColumn> columns = new ArrayList<>();
      for (int i = 1; i <= described.getColumnCount(); i++) {
        columns.add(DatabaseColumn.of(described, i));
      }
      return columns;
    }
  }

  private static List<String> primaryKey(Connection connection, List<String> name)
      throws SQLException {
    Map<Integer, String> columns = new TreeMap<>();
    try (ResultSet found =
        connection
            .getMetaData()
            .getPrimaryKeys(
                connection.getCatalog(),
                name.size() > 1 ? name.get(name.size() - 2) : connection.getSchema(),
                name.get(name.size() - 1))) {
      while (found.next()) {
        columns.put(found.getInt("KEY_SEQ"), found.getString("COLUMN_NAME"));
      }
    }
    return List.copyOf(columns.values());
  }

  private String qualified(List<String> name) {
    return name.stream().map(this::quoted).collect(joining("."));
  }

  private String quoted(String name) {
    return quote + name.replace(quote, quote + quote) + quote;
  }
}
