package io.flinklookup.core.resolver;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.match.KeyIndex;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.Table;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rules of matching and of time. Every interface, and every place where a table lives, gets its
 * answers here.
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
    return resolve(table, key, eventTime, options, false);
  }

  /**
   * With {@code orStale}, a table that is not complete says what it knows so far, marked as stale.
   */
  static <R> Resolution<R> resolve(
      Table<R> table, @Nullable Key key, long eventTime, LookupOptions options, boolean orStale) {
    long lookupTime = lookupTime(table, eventTime, options.time());
    if (key == null || lookupTime == Times.NONE) {
      return Resolution.of(key == null ? Outcome.NO_KEY : Outcome.NO_TIME, lookupTime, null);
    }
    String failure = table.failure();
    if (failure != null) {
      return Resolution.<R>of(Outcome.SOURCE_ERROR, lookupTime, null).because(failure);
    }
    long needed = options.lastInstantNeeded(lookupTime);
    boolean incomplete = needed > table.completeThrough();
    if (incomplete && !orStale) {
      return Resolution.of(Outcome.INCOMPLETE, lookupTime, null);
    }
    Key probe = table.matching().probe(key);
    KeyIndex index = table.keyIndex();
    Resolution<R> answer =
        index == null
            ? TimeRules.at(table, probe, lookupTime, options)
            : narrowest(table, index, probe, lookupTime, options);
    return incomplete || table.isStaleAt(needed) ? answer.asStale() : answer;
  }

  /** What holds at a time for a key as the table itself stores it. */
  public static <R> Resolution<R> resolveStored(Table<R> table, Key key, long time) {
    return TimeRules.at(table, key, time, LookupOptions.DEFAULT);
  }

  /** Tells the table which lookups are about to come, so that it can fetch their rows together. */
  static void prefetch(
      Table<?> table, @Nullable Key[] keys, long[] eventTimes, LookupOptions options) {
    KeyIndex index = table.keyIndex();
    if (index != null || table.matching().isPlain()) {
      long[] times = new long[keys.length];
      Arrays.setAll(times, i -> lookupTime(table, eventTimes[i], options.time()));
      table.prefetch(index == null ? keys : index.prefetch(keys), times);
    }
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

  /**
   * The answer of the narrowest match that is in effect, even if that is too old; or else the most
   * telling miss.
   */
  private static <R> Resolution<R> narrowest(
      Table<R> table, KeyIndex index, Key probe, long lookupTime, LookupOptions options) {
    List<Key> matches;
    try {
      matches = index.matches(probe);
    } catch (BadValueException e) {
      return Resolution.<R>of(Outcome.BAD_KEY, lookupTime, null).because(e.reason());
    }
    Resolution<R> miss = null;
    for (int i = 0; i < matches.size(); i++) {
      Resolution<R> answer = TimeRules.at(table, matches.get(i), lookupTime, options);
      Version<R> version = answer.version();
      if (!answer.outcome().isMiss()
          || (answer.outcome() == Outcome.TOO_OLD
              && requireNonNull(version).effective() <= lookupTime)) {
        return answer;
      }
      // The outcomes stand in the order of how much they tell.
      miss = miss == null || answer.outcome().compareTo(miss.outcome()) > 0 ? answer : miss;
    }
    return miss == null ? TimeRules.ofNoKey(table, lookupTime, options) : miss;
  }
}
