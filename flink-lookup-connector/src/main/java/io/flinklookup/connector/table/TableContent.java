package io.flinklookup.connector.table;

import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.table.TableDefinition;
import java.io.Serializable;
import java.util.List;

/**
 * All that it takes to load a table.
 *
 * @param columns those whose values are kept
 */
public record TableContent(
    Storage storage, TableDefinition definition, List<DataFile> files, List<FieldPath> columns)
    implements Serializable {
  public TableContent withFiles(List<DataFile> others) {
    return new TableContent(storage, definition, others, columns);
  }
}
