package io.flinklookup.connector.datastream;

import io.flinklookup.core.resolver.Outcome;

/**
 * An event that got no answer, or whose miss was to be rejected.
 *
 * @param message the outcome with the table, the key and the lookup time
 * @param <T> the type of the events
 */
public record Rejected<T>(T event, Outcome outcome, String message) {}
