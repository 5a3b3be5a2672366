package io.flinklookup.core.watch;

import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.SparseLog;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lists files again and again, and tells which have settled. Times are milliseconds. */
final class Listings {
  private final Storage storage;
  private final FileSet files;
  private final long interval;
  private final SparseLog log = new SparseLog();
  private Map<String, DataFile> previous = Map.of();
  private Map<String, DataFile> current = Map.of();
  private int count;
  private long now;

  Listings(Storage storage, FileSet files, Duration interval) {
    this.storage = storage;
    this.files = files;
    this.interval = interval.toMillis();
  }

  /** False if the files could not be listed, which says nothing about what is there. */
  boolean refresh(long time) {
    try {
      Map<String, DataFile> listed = new LinkedHashMap<>();
      files.listAny(storage).forEach(file -> listed.put(file.name(), file));
      previous = current;
      current = listed;
      now = time;
      count = Math.min(count + 1, 2);
      return true;
    } catch (InputException e) {
      log.warn(() -> e.getMessage() + "; trying again");
      return false;
    }
  }

  /** By name, in order. */
  Map<String, DataFile> files() {
    return current;
  }

  @Nullable DataFile before(DataFile file) {
    return previous.get(file.name());
  }

  boolean isFirst() {
    return count == 1;
  }

  /** Whether two listings showed it the same. At the first, its age has to tell. */
  boolean isSettled(DataFile file) {
    return isFirst() ? file.changed() < now - interval : file.equals(before(file));
  }
}
