package io.flinklookup.core.schema;

import io.flinklookup.core.problem.Wording;
import java.io.Serializable;

/**
 * A column with the type that is declared for it, or else the narrowest that holds all its values.
 *
 * @param digits for a {@code decimal}, the most that any value has before the point
 * @param scale for a {@code decimal}, the most that any value has after the point
 */
public record FoundColumn(String name, ColumnType type, boolean nullable, int digits, int scale)
    implements Serializable {
  /** The type as {@code columns} would state it. */
  public String label() {
    return Wording.label(type) + (nullable ? "?" : "");
  }
}
