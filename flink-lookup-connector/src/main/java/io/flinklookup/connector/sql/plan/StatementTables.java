package io.flinklookup.connector.sql.plan;

import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.catalog.Catalog;
import io.flinklookup.core.catalog.CatalogTable;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.schema.Column;
import io.flinklookup.core.schema.ColumnType;
import io.flinklookup.core.schema.FoundColumn;
import io.flinklookup.core.table.TableDefinition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.api.ValidationException;
import org.jspecify.annotations.Nullable;

/** Gives all parts of one statement the same version of a catalog's table. */
public final class StatementTables {
  /**
   * The planner sets it while it translates a statement, which it does on one thread. Nothing else
   * tells statements apart.
   */
  private static final ConfigOption<Long> STATEMENT =
      ConfigOptions.key("__table.query-start.epoch-time__").longType().noDefaultValue();

  private static final ThreadLocal<@Nullable StatementTables> CURRENT = new ThreadLocal<>();

  private final long statement;
  private final Map<String, CatalogTable> tables = new HashMap<>();

  private StatementTables(long statement) {
    this.statement = statement;
  }

  /**
   * The table as the catalog now has it. Throws {@link ValidationException}, with the names that
   * there are, if it has none.
   */
  public static CatalogTable current(String folder, String name) {
    return SqlErrors.validating(
        () -> Catalog.open(new FlinkStorage(), FileSet.fromHere(folder)).tables().get(name));
  }

  /** The table as the statement that is being translated first found it. */
  public static CatalogTable pinned(ReadableConfig config, String folder, String name) {
    Long statement = config.getOptional(STATEMENT).orElse(null);
    if (statement == null) {
      return current(folder, name);
    }
    StatementTables known = CURRENT.get();
    if (known == null || known.statement != statement) {
      known = new StatementTables(statement);
      CURRENT.set(known);
    }
    try {
      return known.tables.computeIfAbsent(
          FlinkStorage.canonical(FileSet.fromHere(folder)) + "/" + name,
          unused -> current(folder, name));
    } catch (IOException e) {
      throw new ValidationException(InputException.at(folder, e).getMessage(), e);
    }
  }

  /**
   * The columns that SQL shows: those of the files, and each part of the key that lies inside one.
   */
  public static List<FoundColumn> columns(CatalogTable table) {
    TableDefinition rules = table.definition().table();
    List<FoundColumn> columns = new ArrayList<>(table.facts().columns());
    for (FieldPath part : rules.key()) {
      if (part.depth() > 1
          && columns.stream().noneMatch(column -> column.name().equals(part.toString()))) {
        ColumnType type =
            rules
                .schema()
                .column(part)
                .map(Column::type)
                .filter(declared -> declared != ColumnType.DECIMAL)
                .orElse(ColumnType.STRING);
        columns.add(new FoundColumn(part.toString(), type, true, 0, 0));
      }
    }
    return columns;
  }

  /** Throws {@link ValidationException}, with those that there are, if there is no such column. */
  public static FoundColumn column(CatalogTable table, String name) {
    List<FoundColumn> columns = columns(table);
    return columns.stream()
        .filter(column -> column.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new ValidationException(
                    "table `"
                        + table.name()
                        + "` has no column "
                        + Wording.quote(name)
                        + Wording.suggest(name, columns.stream().map(FoundColumn::name).toList())));
  }
}
