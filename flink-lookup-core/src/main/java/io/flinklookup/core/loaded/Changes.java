package io.flinklookup.core.loaded;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.resolver.Resolution;
import io.flinklookup.core.resolver.Resolver;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A table's history as the moments at which its answers change. */
public final class Changes {
  private Changes() {}

  /**
   * From this time on, the key has another answer.
   *
   * @param since the time of its change before this one
   * @param before null if it had none
   * @param after null if it has none
   */
  public record Change(
      long time, long since, @Nullable Version<Row> before, @Nullable Version<Row> after) {}

  /** All of them, in order of time, and the same in every process. */
  public static List<Change> of(LoadedTable table) {
    return table
        .keys()
        .flatMap(key -> of(table, key).stream())
        .sorted(Comparator.comparingLong(Change::time))
        .toList();
  }

  /** The key's own, in order of time. */
  public static List<Change> of(LoadedTable table, Key key) {
    long[] moments =
        table.versions(key).stream()
            .flatMapToLong(
                version ->
                    LongStream.of(
                        version.effective(),
                        version.until(),
                        table.snapshotAfter(version.effective())))
            .filter(time -> time != Times.NONE && time != Times.FOREVER)
            .sorted()
            .distinct()
            .toArray();
    List<Change> changes = new ArrayList<>();
    Version<Row> before = null;
    for (long time : moments) {
      Resolution<Row> answer = Resolver.resolveStored(table, key, Times.nearestInstant(time));
      Version<Row> after = answer.outcome() == Outcome.HIT ? answer.version() : null;
      if (before == null
          ? after != null
          : after == null || before.effective() != after.effective()) {
        changes.add(
            new Change(
                time,
                changes.isEmpty() ? Times.NONE : changes.get(changes.size() - 1).time(),
                before,
                after));
      }
      before = after;
    }
    return changes;
  }
}
