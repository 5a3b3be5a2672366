package io.flinklookup.core.resolver;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to one lookup.
 *
 * @param lookupTime the time at which the table was read, or {@link Times#NONE}
 * @param version the version that answered, or the one that is deleted or too old; else null
 * @param detail what is wrong with a bad key or time
 * @param stale whether the table was not known to be complete through the lookup time, or lacks a
 *     file that was refused
 * @param trail in a list or a chain, every table that was asked; the last gave this answer
 * @param each for an array or a bitmap, the answer to each of its keys. The whole is a hit if any
 *     is, and has no version.
 */
public record Resolution<R>(
    Outcome outcome,
    long lookupTime,
    @Nullable Version<R> version,
    @Nullable String detail,
    boolean stale,
    @Nullable List<Attempt> trail,
    @Nullable List<Element> each) {
  /** One table's own answer, on a route. */
  public record Attempt(Route.Stop stop, @Nullable Key key, Resolution<?> answer) {}

  /** One key of an array or a bitmap, and its answer. */
  public record Element(@Nullable Key key, Resolution<?> answer) {}

  static <R> Resolution<R> of(Outcome outcome, long lookupTime, @Nullable Version<R> version) {
    return new Resolution<>(outcome, lookupTime, version, null, false, null, null);
  }

  /** An event whose key or time cannot be read. */
  public static <R> Resolution<R> unreadable(Outcome outcome, String detail) {
    return Resolution.<R>of(outcome, Times.NONE, null).because(detail);
  }

  /** The row of a hit; null for every other outcome. */
  public @Nullable R row() {
    return outcome == Outcome.HIT && version != null ? version.row() : null;
  }

  public Resolution<R> because(String cause) {
    return new Resolution<>(outcome, lookupTime, version, cause, stale, trail, each);
  }

  Resolution<R> asStale() {
    return new Resolution<>(outcome, lookupTime, version, detail, true, trail, each);
  }

  /** It is stale if any answer on the way was. */
  Resolution<R> after(List<Attempt> attempts) {
    return new Resolution<>(
        outcome,
        lookupTime,
        version,
        detail,
        attempts.stream().anyMatch(attempt -> attempt.answer().stale()),
        attempts,
        each);
  }
}
