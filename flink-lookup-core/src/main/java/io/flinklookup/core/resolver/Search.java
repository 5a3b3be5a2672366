package io.flinklookup.core.resolver;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.table.Table;
import io.flinklookup.core.time.Times;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Asks the tables of a route, for one key or for each of an array's or a bitmap's. */
public final class Search {
  /** Opens tables as a search comes to them. */
  public interface Opener {
    /** The table, which need hold no more than this key can find. */
    Table<?> open(String name, Key key);
  }

  private final Route route;
  private final Opener opener;
  private final Collection<? extends Table<?>> open;
  private final @Nullable Table<?> first;
  private final @Nullable Table<?> only;
  private final boolean timed;

  public Search(Route route, Map<String, ? extends Table<?>> tables) {
    this.route = route;
    this.opener = (name, key) -> requireNonNull(tables.get(name));
    this.open = tables.values();
    this.first = tables.get(route.first().table());
    this.only = route.isOneTable() ? first : null;
    this.timed = false;
  }

  /** Pass whether any of the tables needs the event's time. */
  public Search(Route route, Opener opener, boolean timed) {
    this.timed = timed;
    this.first = null;
    this.route = route;
    this.opener = opener;
    this.open = List.of();
    this.only = null;
  }

  public boolean needsEventTime(LookupOptions options) {
    return timed
        || open.stream().anyMatch(table -> options.needsEventTime(table.history(), table.isLive()));
  }

  public long completeThrough() {
    return open.stream().mapToLong(Table::completeThrough).min().orElse(Times.FOREVER);
  }

  /** A hint that these lookups are about to come. */
  public void prefetch(@Nullable Key[] keys, long[] eventTimes, LookupOptions options) {
    if (first != null) {
      Resolver.prefetch(first, keys, eventTimes, options);
    }
  }

  /**
   * Looks a key up.
   *
   * @param key null if the event has none
   * @param orStale whether a table that is not complete says what it knows so far, marked as stale
   */
  public Resolution<?> find(
      @Nullable Key key, long eventTime, LookupOptions options, boolean orStale) {
    if (key == null || (key.elements() == null && !options.bits())) {
      return follow(key, eventTime, options, orStale);
    }
    List<@Nullable Key> keys;
    try {
      keys = Objects.requireNonNullElseGet(key.elements(), () -> Bits.of(key));
    } catch (BadValueException e) {
      return Resolution.unreadable(Outcome.BAD_KEY, e.reason());
    }
    List<Resolution.Element> each = new ArrayList<>(keys.size());
    Resolution<?> telling = null;
    Resolution<?> error = null;
    boolean stale = false;
    for (Key element : keys) {
      Resolution<?> answer = follow(element, eventTime, options, orStale);
      // The others are still asked, so that all keys that a database must give are known at once.
      error = error == null && answer.outcome().isError() ? answer : error;
      each.add(new Resolution.Element(element, answer));
      telling = telling == null || answer.outcome() == Outcome.HIT ? answer : telling;
      stale |= answer.stale();
    }
    if (error != null) {
      return error;
    }
    return telling == null
        ? new Resolution<>(Outcome.NO_KEY, Times.NONE, null, null, false, null, each)
        : new Resolution<>(
            telling.outcome(), telling.lookupTime(), null, telling.detail(), stale, null, each);
  }

  private Resolution<?> follow(
      @Nullable Key key, long eventTime, LookupOptions options, boolean orStale) {
    if (only != null) {
      return Resolver.resolve(only, key, eventTime, options, orStale);
    }
    List<Resolution.Attempt> trail = new ArrayList<>(2);
    Resolution<?> answer = null;
    for (List<Route.Stop> chain : route.chains()) {
      answer = ask(chain.get(0), key, eventTime, options, orStale, trail);
      for (int next = 1; next < chain.size() && answer.outcome() == Outcome.HIT; next++) {
        JsonValue value = chain.get(next - 1).value(requireNonNull(answer.row()), 0);
        try {
          answer =
              ask(chain.get(next), Key.ofJson(List.of(value)), eventTime, options, orStale, trail);
        } catch (BadValueException e) {
          answer = Resolution.unreadable(Outcome.BAD_KEY, e.reason());
          trail.add(new Resolution.Attempt(chain.get(next), null, answer));
        }
      }
      if (!answer.outcome().isMiss()) {
        break;
      }
    }
    return route.isOneTable() ? requireNonNull(answer) : requireNonNull(answer).after(trail);
  }

  private Resolution<?> ask(
      Route.Stop stop,
      @Nullable Key key,
      long eventTime,
      LookupOptions options,
      boolean orStale,
      List<Resolution.Attempt> trail) {
    Resolution<?> answer =
        key == null
            ? Resolution.of(Outcome.NO_KEY, Times.NONE, null)
            : Resolver.resolve(opener.open(stop.table(), key), key, eventTime, options, orStale);
    trail.add(new Resolution.Attempt(stop, key, answer));
    return answer;
  }
}
