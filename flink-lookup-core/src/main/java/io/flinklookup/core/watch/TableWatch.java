package io.flinklookup.core.watch;

import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.live.TableReader;
import io.flinklookup.core.read.GrowingFile;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.time.FileNameTime;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table in files that are watched.
 *
 * @param columns the only ones whose values are kept
 * @param delay null if it was not stated, which files that carry dates do not allow
 * @param maxShrink the greatest share of its rows that a snapshot may have fewer than the one
 *     before
 * @param start when the job was made: undated files that are there at first take effect then
 */
public record TableWatch(
    Storage storage,
    FileSet files,
    TableDefinition table,
    List<FieldPath> columns,
    Duration interval,
    @Nullable Duration delay,
    double maxShrink,
    long start)
    implements TableReader.Factory {
  public static final String NEEDS_DELAY =
      "watched files that carry dates need `delay`: how long after its date a file may still arrive";

  @Override
  public TableReader open(byte @Nullable [] position) throws IOException {
    return new WatchedTable(this, position == null ? new Ledger(start) : Ledger.read(position));
  }

  /**
   * In a folder, a file whose name tells neither a format nor a date is something else, such as a
   * note.
   */
  public static boolean holdsRows(DataFile file, TableDefinition table, Storage storage) {
    return file.name().equals(table.source())
        || FileNameTime.isIn(file.name())
        || new GrowingFile(storage, file, table.reading()).hasFormat();
  }

  boolean isSnapshots() {
    return table.validity().history() == History.SNAPSHOTS;
  }

  long delayNanos() {
    return delay == null ? 0 : delay.toNanos();
  }

  /** The date in the file's name; {@link Times#NONE} if it holds none that is clear. */
  static long dateOf(DataFile file) {
    return FileNameTime.orNone(file.name());
  }
}
