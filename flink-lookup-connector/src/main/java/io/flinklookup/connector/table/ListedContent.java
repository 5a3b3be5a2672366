package io.flinklookup.connector.table;

import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.loaded.LoadedTable;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.table.TableDefinition;
import java.io.IOException;
import java.util.List;

/**
 * Files that the client listed and did not read. A TaskManager that finds them changed refuses to
 * answer.
 */
public record ListedContent(FileContent listed) implements TableContent {
  @Override
  public TableDefinition definition() {
    return listed.definition();
  }

  @Override
  public List<FieldPath> columns() {
    return listed.columns();
  }

  @Override
  public LoadedTable load(long budget) {
    LoadedTable table = listed.load(budget);
    for (DataFile file : listed.files()) {
      try {
        Storage.Entry now = listed.storage().find(file.path());
        if (now == null || now.size() != file.size() || now.modified() != file.modified()) {
          throw new InputException(
              file.name(),
              "has changed since the statement was planned; run it again, or keep the table in a catalog, whose versions never change");
        }
      } catch (IOException e) {
        throw InputException.at(file.name(), e);
      }
    }
    return table;
  }

  @Override
  public TableContent keptIn(TableCopies copies) throws IOException {
    return listed.keptIn(copies);
  }

  @Override
  public byte[] identity() throws IOException {
    return listed.identity();
  }
}
