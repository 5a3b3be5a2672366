package io.flinklookup.connector.sql.plan;

import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.catalog.Catalog;
import io.flinklookup.core.catalog.CatalogTable;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.problem.InputException;
import java.io.IOException;
import java.util.HashMap;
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
}
