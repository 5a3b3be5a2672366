package io.flinklookup.connector.datastream;

import io.flinklookup.core.resolver.Outcome;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to one lookup.
 *
 * @param row the row of a hit; null for a miss
 * @param effective when the version that answered, or that is deleted or too old, took effect; null
 *     if there is none, or it always held
 * @param lookupTime when the table was read; null for a static table, or an event with no time
 * @param stale whether the wait ran out, and this is the best that was known
 * @param table the table that answered, or in which a list or a chain missed
 * @param each for several keys or a bitmap, the answer to each, in order. The whole is a hit if any
 *     is, and has no row.
 * @param <R> the type of the table's rows
 */
public record LookupResult<R>(
    Outcome outcome,
    @Nullable R row,
    @Nullable Instant effective,
    @Nullable Instant lookupTime,
    boolean stale,
    String table,
    List<LookupResult<R>> each) {
  public boolean isHit() {
    return outcome == Outcome.HIT;
  }
}
