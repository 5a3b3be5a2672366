package io.flinklookup.core.row;

import io.flinklookup.core.json.JsonValue;
import java.io.Serializable;

/**
 * How a job's step reads the rows of one kind of table.
 *
 * @param <R> a row as the table stores it
 */
public interface RowView<R> extends Serializable {
  /** The value of the kept column that has this index. */
  JsonValue value(R row, int column);

  /** Where the row was read, such as {@code file:line}. */
  String source(R row);
}
