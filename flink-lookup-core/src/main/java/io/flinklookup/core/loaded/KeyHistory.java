package io.flinklookup.core.loaded;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.Table;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a source said of one key, as a table that answers for that key alone.
 *
 * @param versions oldest first
 * @param times a table with all effective times of the source; null if no lookup depends on them
 * @param failure why the source said nothing; null if it answered
 */
public record KeyHistory(
    History history,
    List<Version<Row>> versions,
    @Nullable Table<?> times,
    boolean stale,
    @Nullable String failure)
    implements Table<Row> {
  private static final int OBJECT_BYTES = 100;

  public static KeyHistory unavailable(History history, String why) {
    return new KeyHistory(history, List.of(), null, false, why);
  }

  public KeyHistory asStale() {
    return new KeyHistory(history, versions, times, true, failure);
  }

  /**
   * The rows share nothing with the table that they were in, so that a cache holds no more than it
   * counts.
   */
  public static KeyHistory of(LoadedTable table, Key stored, @Nullable Table<?> times) {
    int columns = table.report().columns().size();
    List<Version<Row>> versions = new ArrayList<>(table.versions(stored));
    versions.replaceAll(version -> version.with(version.row().detach(columns)));
    return new KeyHistory(table.history(), versions, times, false, null);
  }

  /** About the heap that it takes. */
  public long bytes() {
    long bytes = OBJECT_BYTES;
    for (Version<Row> version : versions) {
      bytes += OBJECT_BYTES + version.row().sharedBytes();
    }
    return bytes;
  }

  @Override
  public @Nullable Version<Row> atOrBefore(Key key, long time) {
    int count = countThrough(time);
    return count == 0 ? null : versions.get(count - 1);
  }

  @Override
  public @Nullable Version<Row> after(Key key, long time) {
    int count = countThrough(time);
    return count == versions.size() ? null : versions.get(count);
  }

  @Override
  public long snapshotAt(long time) {
    return requireNonNull(times).snapshotAt(time);
  }

  @Override
  public long snapshotAfter(long time) {
    return requireNonNull(times).snapshotAfter(time);
  }

  @Override
  public long newest() {
    return times == null ? Times.ALWAYS : times.newest();
  }

  @Override
  public long completeThrough() {
    return Times.FOREVER;
  }

  @Override
  public boolean isStaleAt(long time) {
    return stale;
  }

  @Override
  public long keptFrom() {
    return Times.ALWAYS;
  }

  private int countThrough(long time) {
    int low = 0;
    for (int high = versions.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (history == History.STATIC || versions.get(middle).effective() <= time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
