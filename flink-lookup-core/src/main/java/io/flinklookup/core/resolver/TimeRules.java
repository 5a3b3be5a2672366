package io.flinklookup.core.resolver;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.Table;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import org.jspecify.annotations.Nullable;

/** Which version of one stored key answers at a time. */
final class TimeRules {
  /** No table holds it, since no text has this byte. */
  private static final Key ABSENT = Key.fromBytes(Slice.of(new byte[] {(byte) 0xFC}));

  private TimeRules() {}

  static <R> Resolution<R> at(Table<R> table, Key key, long lookupTime, LookupOptions options) {
    if (options.lastInstantSeen(lookupTime) < table.keptFrom()) {
      return Resolution.of(Outcome.EXPIRED, lookupTime, null);
    }
    if (options.direction() == Direction.BACKWARD || table.history() == History.STATIC) {
      return backward(table, key, lookupTime, options);
    }
    Resolution<R> ahead = forward(table, key, lookupTime, options);
    if (options.direction() == Direction.FORWARD) {
      return ahead;
    }
    Resolution<R> behind = backward(table, key, lookupTime, options);
    // The nearer snapshot answers, whether or not it has the key.
    boolean snapshots = table.history() == History.SNAPSHOTS;
    long before =
        snapshots ? table.snapshotAt(options.lastInstantSeen(lookupTime)) : effective(behind);
    long after = snapshots ? nextSnapshot(table, lookupTime, options) : effective(ahead);
    return after != Times.NONE
            && (before == Times.NONE
                || Long.compareUnsigned(after - lookupTime, lookupTime - before) < 0)
        ? ahead
        : behind;
  }

  /** The miss of a key that the table never had. */
  static <R> Resolution<R> ofNoKey(Table<R> table, long lookupTime, LookupOptions options) {
    return at(table, ABSENT, lookupTime, options);
  }

  private static <R> Resolution<R> backward(
      Table<R> table, Key key, long lookupTime, LookupOptions options) {
    long time = options.lastInstantSeen(lookupTime);
    // A live table may hold rows of a later snapshot that has not ended.
    boolean snapshots = table.history() == History.SNAPSHOTS;
    long start = snapshots ? table.snapshotAt(time) : time;
    if (start == Times.NONE) {
      return Resolution.of(Outcome.NOT_YET, lookupTime, null);
    }
    Version<R> latest = table.atOrBefore(key, start);
    if (latest == null || (snapshots && latest.effective() != start)) {
      boolean later = !snapshots && table.after(key, time) != null;
      return Resolution.of(later ? Outcome.NOT_YET : Outcome.NOT_FOUND, lookupTime, null);
    }
    Version<R> version = holding(table, key, latest, time);
    if (version == null) {
      return Resolution.of(Outcome.DELETED, lookupTime, latest);
    }
    boolean tooOld =
        table.history() != History.STATIC
            && isTooFar(version.effective(), lookupTime, options.maxAge());
    return Resolution.of(tooOld ? Outcome.TOO_OLD : Outcome.HIT, lookupTime, version);
  }

  private static <R> Resolution<R> forward(
      Table<R> table, Key key, long lookupTime, LookupOptions options) {
    Version<R> version;
    if (table.history() == History.SNAPSHOTS) {
      long start = nextSnapshot(table, lookupTime, options);
      version = start == Times.NONE ? null : table.atOrBefore(key, start);
      version = version != null && version.effective() == start ? version : null;
    } else {
      version = table.after(key, lastPassed(lookupTime, options));
      while (version != null && (version.deleted() || version.until() <= version.effective())) {
        version = table.after(key, version.effective());
      }
    }
    if (version == null || !isInSight(table, version.effective(), lookupTime, options)) {
      return Resolution.of(Outcome.NOT_FOUND, lookupTime, null);
    }
    return Resolution.of(
        isTooFar(lookupTime, version.effective(), options.maxAge()) ? Outcome.TOO_OLD : Outcome.HIT,
        lookupTime,
        version);
  }

  private static long nextSnapshot(Table<?> table, long lookupTime, LookupOptions options) {
    long next = table.snapshotAfter(lastPassed(lookupTime, options));
    return isInSight(table, next, lookupTime, options) ? next : Times.NONE;
  }

  /** The latest instant that a search forward passes over. */
  private static long lastPassed(long lookupTime, LookupOptions options) {
    return options.inclusive() ? lookupTime - 1 : lookupTime;
  }

  /**
   * What a live table holds beyond the time that was waited for depends on timing, so it does not
   * count.
   */
  private static boolean isInSight(
      Table<?> table, long time, long lookupTime, LookupOptions options) {
    return time != Times.FOREVER
        && (!table.isLive() || time <= options.lastInstantNeeded(lookupTime));
  }

  /** Of the versions that have started and not ended, the one that started last. */
  private static <R> @Nullable Version<R> holding(
      Table<R> table, Key key, Version<R> latest, long time) {
    Version<R> version = latest;
    while (version != null && !version.deleted()) {
      if (time < version.until()) {
        return version;
      }
      version =
          version.outlasting() == Times.NONE ? null : table.atOrBefore(key, version.outlasting());
    }
    return null;
  }

  private static long effective(Resolution<?> answer) {
    return answer.version() == null || answer.outcome() == Outcome.DELETED
        ? Times.NONE
        : answer.version().effective();
  }

  private static boolean isTooFar(long earlier, long later, long maxAge) {
    // Unsigned, because two instants can lie further apart than a long can say.
    return maxAge != LookupOptions.ANY_AGE
        && (earlier == Times.ALWAYS || Long.compareUnsigned(later - earlier, maxAge) > 0);
  }
}
