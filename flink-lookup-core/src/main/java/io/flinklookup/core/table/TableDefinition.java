package io.flinklookup.core.table;

import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.read.ReadOptions;
import io.flinklookup.core.schema.Schema;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the records of files, or of a topic, make a table.
 *
 * @param source the path or the topic, for messages
 * @param unfold a jq program that turns each record into rows; null if each is a row
 * @param key empty for a table that is a single timeline
 * @param duplicates null if it was not stated: then the last row counts, and a conflict is reported
 */
public record TableDefinition(
    String name,
    String source,
    ReadOptions reading,
    @Nullable String unfold,
    Schema schema,
    List<FieldPath> key,
    Validity validity,
    @Nullable Duplicates duplicates)
    implements Serializable {
  public TableDefinition with(Validity other) {
    return new TableDefinition(name, source, reading, unfold, schema, key, other, duplicates);
  }
}
