package io.flinklookup.connector.sql.plan;

import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.yaml.DefinitionException;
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
}
