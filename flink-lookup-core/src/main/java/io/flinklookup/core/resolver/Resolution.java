package io.flinklookup.core.resolver;

import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import org.jspecify.annotations.Nullable;

/**
 * The answer to one lookup.
 *
 * @param lookupTime the time at which the table was read, or {@link Times#NONE}
 * @param version the version that answered, or the one that is deleted or too old; else null
 * @param detail what is wrong with a bad key or time
 * @param stale whether the table was not known to be complete through the lookup time, or lacks a
 *     file that was refused
 */
public record Resolution<R>(
    Outcome outcome,
    long lookupTime,
    @Nullable Version<R> version,
    @Nullable String detail,
    boolean stale) {
  /** An event whose key or time cannot be read. */
  public static <R> Resolution<R> unreadable(Outcome outcome, String detail) {
    return new Resolution<>(outcome, Times.NONE, null, detail, false);
  }

  /** The row of a hit; null for every other outcome. */
  public @Nullable R row() {
    return outcome == Outcome.HIT && version != null ? version.row() : null;
  }
}
