package io.flinklookup.core.live;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A row that came after its table was said to be complete through its time. It was applied, but
 * answers that had been given for this span of lookup times may have been different.
 *
 * @param key the row's key, with a comma between its parts; null for a whole snapshot
 * @param from inclusive
 * @param through inclusive
 */
public record LateRow(@Nullable String key, Instant from, Instant through) {}
