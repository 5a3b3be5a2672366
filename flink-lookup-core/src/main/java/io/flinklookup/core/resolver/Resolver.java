package io.flinklookup.core.resolver;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.Table;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The rules of time. Every interface, and every place where a table lives, gets its answers here.
 */
public final class Resolver {
  private Resolver() {}

  /**
   * Looks a key up.
   *
   * @param key null if the event has none
   * @param eventTime {@link Times#NONE} if the event has none
   */
  public static <R> Resolution<R> resolve(
      Table<R> table, @Nullable Key key, long eventTime, LookupOptions options) {
    long lookupTime = lookupTime(table, eventTime, options.time());
    if (key == null) {
      return answer(Outcome.NO_KEY, lookupTime, null);
    }
    if (lookupTime == Times.NONE) {
      return answer(Outcome.NO_TIME, lookupTime, null);
    }
    long time = options.lastInstantSeen(lookupTime);
    if (time > table.completeThrough()) {
      return answer(Outcome.INCOMPLETE, lookupTime, null);
    }
    return table.isStaleAt(time)
        ? bestKnown(table, key, lookupTime, options)
        : known(table, key, lookupTime, options);
  }

  /** What holds at a time for a key as the table itself stores it. */
  public static <R> Resolution<R> resolveStored(Table<R> table, Key key, long time) {
    return known(table, key, time, LookupOptions.DEFAULT);
  }

  /** What the table says so far, marked as stale. */
  public static <R> Resolution<R> bestKnown(
      Table<R> table, Key key, long lookupTime, LookupOptions options) {
    Resolution<R> known = known(table, key, lookupTime, options);
    return new Resolution<>(known.outcome(), lookupTime, known.version(), null, true);
  }

  private static <R> Resolution<R> known(
      Table<R> table, Key key, long lookupTime, LookupOptions options) {
    long time = options.lastInstantSeen(lookupTime);
    if (time < table.keptFrom()) {
      return answer(Outcome.EXPIRED, lookupTime, null);
    }
    // A live table may hold rows of a later snapshot that has not ended.
    boolean snapshots = table.history() == History.SNAPSHOTS;
    long start = snapshots ? table.snapshotAt(time) : time;
    if (start == Times.NONE) {
      return answer(Outcome.NOT_YET, lookupTime, null);
    }
    Version<R> latest = table.atOrBefore(key, start);
    if (latest == null || (snapshots && latest.effective() != start)) {
      boolean later = !snapshots && table.after(key, time) != null;
      return answer(later ? Outcome.NOT_YET : Outcome.NOT_FOUND, lookupTime, null);
    }
    Version<R> version = holding(table, key, latest, time);
    if (version == null) {
      return answer(Outcome.DELETED, lookupTime, latest);
    }
    return answer(
        isTooOld(table, version, lookupTime, options.maxAge()) ? Outcome.TOO_OLD : Outcome.HIT,
        lookupTime,
        version);
  }

  /** Tells the table which lookups are about to come, so that it can fetch their rows together. */
  public static void prefetch(
      Table<?> table, @Nullable Key[] keys, long[] eventTimes, LookupOptions options) {
    long[] times = new long[keys.length];
    Arrays.setAll(times, i -> lookupTime(table, eventTimes[i], options.time()));
    table.prefetch(keys, times);
  }

  private static long lookupTime(Table<?> table, long eventTime, LookupTime rule) {
    if (table.history() == History.STATIC) {
      return Times.ALWAYS;
    }
    if (rule instanceof LookupTime.OfEvent ofEvent) {
      return eventTime == Times.NONE ? Times.NONE : Times.plus(eventTime, ofEvent.offset());
    }
    return rule instanceof LookupTime.Fixed fixed
        ? fixed.instant()
        : Math.max(table.newest(), table.isLive() ? eventTime : Times.NONE);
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

  private static boolean isTooOld(
      Table<?> table, Version<?> version, long lookupTime, long maxAge) {
    // Unsigned, because two instants can lie further apart than a long can say.
    return maxAge != LookupOptions.ANY_AGE
        && table.history() != History.STATIC
        && (version.effective() == Times.ALWAYS
            || Long.compareUnsigned(lookupTime - version.effective(), maxAge) > 0);
  }

  private static <R> Resolution<R> answer(
      Outcome outcome, long lookupTime, @Nullable Version<R> version) {
    return new Resolution<>(outcome, lookupTime, version, null, false);
  }
}
