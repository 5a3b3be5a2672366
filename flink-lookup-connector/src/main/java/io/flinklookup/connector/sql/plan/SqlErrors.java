package io.flinklookup.connector.sql.plan;

import io.flinklookup.core.catalog.CatalogTable;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.schema.FoundColumn;
import io.flinklookup.core.yaml.DefinitionException;
import java.util.List;
import java.util.function.Supplier;
import org.apache.flink.table.api.ValidationException;

/** Turns our faults into those that SQL clients show. */
public final class SqlErrors {
  private SqlErrors() {}

  public static <T> T validating(Supplier<T> work) {
    try {
      return work.get();
    } catch (InputException | DefinitionException | BadValueException e) {
      throw new ValidationException(e.getMessage());
    }
  }

  /**
   * The column that SQL calls so. Throws {@link ValidationException}, with those that there are, if
   * there is none.
   */
  public static FoundColumn column(CatalogTable table, String name) {
    List<FoundColumn> columns = table.facts().columns();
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
