package io.flinklookup.connector.datastream;

/**
 * Makes one output of an event and its answer.
 *
 * @param <T> the type of the events
 * @param <R> the type of the table's rows
 * @param <O> the type of the output
 */
@FunctionalInterface
public interface LookupJoin<T, R, O> extends org.apache.flink.api.common.functions.Function {
  /** Never returns null: to leave misses out, use {@link Lookup.Joinable#onMiss}. */
  O join(T event, LookupResult<R> result);
}
