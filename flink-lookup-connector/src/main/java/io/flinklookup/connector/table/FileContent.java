package io.flinklookup.connector.table;

import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.loaded.LoadedTable;
import io.flinklookup.core.loaded.TableLoader;
import io.flinklookup.core.table.TableDefinition;
import java.io.DataInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table in plain files. */
public record FileContent(
    Storage storage, TableDefinition definition, List<DataFile> files, List<FieldPath> columns)
    implements TableContent {
  private static final int FORMAT = 1;

  static FileContent restore(
      TableDefinition definition,
      List<FieldPath> columns,
      byte[] identity,
      @Nullable TableCopies copies)
      throws IOException {
    DataInput in = Stored.read(FORMAT, "table files", identity);
    List<DataFile> files = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      files.add(TableCopies.find(DataFile.read(in), copies));
    }
    return new FileContent(new FlinkStorage(), definition, files, columns);
  }

  @Override
  public LoadedTable load(long budget) {
    return TableLoader.load(storage, definition, files, columns, budget);
  }

  @Override
  public TableContent keptIn(TableCopies copies) throws IOException {
    List<DataFile> kept = new ArrayList<>();
    for (DataFile file : files) {
      kept.add(copies.copy(storage, file));
    }
    return new FileContent(storage, definition, kept, columns);
  }

  @Override
  public byte[] identity() throws IOException {
    return Stored.write(
        FORMAT,
        out -> {
          out.writeInt(files.size());
          for (DataFile file : files) {
            file.write(out);
          }
        });
  }
}
