package io.flinklookup.core.resolver;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.Table;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A key's history as the moments at which its answer changes. */
public final class Changes {
  private Changes() {}

  /**
   * From this time on, the key has another answer.
   *
   * @param since the time of its change before this one
   * @param before null if it had none
   * @param after null if it has none
   */
  public record Change<R>(
      long time, long since, @Nullable Version<R> before, @Nullable Version<R> after) {}

  /** In order of time. Pass the key as the table stores it. */
  public static <R> List<Change<R>> of(Table<R> table, Key key) {
    NavigableSet<Long> moments = new TreeSet<>();
    Version<R> always = table.atOrBefore(key, Times.ALWAYS);
    for (Version<R> version = always == null ? table.after(key, Times.ALWAYS) : always;
        version != null;
        version = table.after(key, version.effective())) {
      Collections.addAll(
          moments,
          version.effective(),
          version.until(),
          table.history() == History.SNAPSHOTS
              ? table.snapshotAfter(version.effective())
              : Times.NONE);
    }
    List<Change<R>> changes = new ArrayList<>();
    Version<R> before = null;
    for (long time : moments.subSet(Times.ALWAYS, Times.FOREVER)) {
      Resolution<R> answer = Resolver.resolveStored(table, key, Times.nearestInstant(time));
      Version<R> after = answer.outcome() == Outcome.HIT ? answer.version() : null;
      if (before == null
          ? after != null
          : after == null || before.effective() != after.effective()) {
        changes.add(
            new Change<>(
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
