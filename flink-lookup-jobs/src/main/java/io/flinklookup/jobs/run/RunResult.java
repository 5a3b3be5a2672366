package io.flinklookup.jobs.run;

import org.jspecify.annotations.Nullable;

/**
 * How a run ended.
 *
 * @param savepoint where it stopped; null if it read all its input
 */
public record RunResult(Counts counts, @Nullable String savepoint) {}
