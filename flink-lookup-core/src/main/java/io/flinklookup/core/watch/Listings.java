package io.flinklookup.core.watch;

import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.SparseLog;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Lists files again and again, and tells which have settled. Times are milliseconds. */
final class Listings {
  private final Storage storage;
  private final FileSet files;
  private final long interval;
  private final Predicate<DataFile> counts;
  private Set<String> passedOver = Set.of();
  private final SparseLog log = new SparseLog();
  private Map<String, DataFile> previous = Map.of();
  private Map<String, DataFile> current = Map.of();
  private int count;
  private long now;

  /** Files that fail the test are passed over, with a warning. */
  Listings(Storage storage, FileSet files, Duration interval, Predicate<DataFile> counts) {
    this.counts = counts;
    this.storage = storage;
    this.files = files;
    this.interval = interval.toMillis();
  }

  /** False if the files could not be listed, which says nothing about what is there. */
  boolean refresh(long time) {
    try {
      Map<String, DataFile> listed = new LinkedHashMap<>();
      Set<String> others = new HashSet<>();
      for (DataFile file : files.listWatched(storage)) {
        if (counts.test(file)) {
          listed.put(file.name(), file);
        } else if (others.add(file.name()) && !passedOver.contains(file.name())) {
          log.warn(() -> file.name() + " is passed over, since its name tells no format");
        }
      }
      passedOver = others;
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

  boolean isFirst() {
    return count == 1;
  }

  /** Whether two listings showed it the same. At the first, its age has to tell. */
  boolean isSettled(DataFile file) {
    return isOldAtFirst(file) || file.equals(previous.get(file.name()));
  }

  boolean isOldAtFirst(DataFile file) {
    return isFirst() && file.changed() < now - interval;
  }
}
