package io.flinklookup.connector.datastream;

import io.flinklookup.core.resolver.Outcome;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The answer to one lookup.
 *
 * @param row the row of a hit; null for a miss
 * @param effective when the version that answered, or that is deleted or too old, took effect; null
 *     if there is none, or it always held
 * @param lookupTime when the table was read; null for a static table, or an event with no time
 * @param stale whether the wait ran out, and this is the best that was known
 * @param <R> the type of the table's rows
 */
public record LookupResult<R>(
    Outcome outcome,
    @Nullable R row,
    @Nullable Instant effective,
    @Nullable Instant lookupTime,
    boolean stale) {
  public boolean isHit() {
    return outcome == Outcome.HIT;
  }
}
