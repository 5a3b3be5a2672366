package io.flinklookup.connector.datastream;

import static java.util.Objects.requireNonNull;

import io.flinklookup.connector.batch.ValueBatch;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.resolver.Resolution;
import io.flinklookup.core.step.EventAccessor;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import java.io.Serializable;
import java.time.Instant;
import java.util.function.Consumer;
import org.apache.flink.util.function.SerializableFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reaches events of a user's own type.
 *
 * @param time null to use the record's timestamp
 * @param <S> a row as the table stores it
 * @param <R> a row as the user sees it
 */
record ValueAccessor<T, S, R, O>(
    SerializableFunction<T, ?> key,
    @Nullable SerializableFunction<T, @Nullable Instant> time,
    RowReader<S, R> rows,
    LookupJoin<T, R, O> join)
    implements EventAccessor<ValueBatch<T>, S, O>, ValueReading<T, O> {

  interface RowReader<S, R> extends Serializable {
    R read(S stored);
  }

  @Override
  public @Nullable Key key(ValueBatch<T> events, int index) {
    return Key.ofValue(key.apply(events.event(index)));
  }

  @Override
  public void write(ValueBatch<T> events, int index, Resolution<S> answer, Consumer<O> out) {
    S stored = answer.row();
    Version<S> version = answer.version();
    var result =
        new LookupResult<>(
            answer.outcome(),
            stored == null ? null : rows.read(stored),
            version == null ? null : instant(version.effective()),
            instant(answer.lookupTime()),
            answer.stale());
    out.accept(
        requireNonNull(
            join.join(events.event(index), result),
            "A lookup's join function returned null; to leave misses out, use onMiss"));
  }

  private static @Nullable Instant instant(long time) {
    return Times.isInstant(time) ? Times.toInstant(time) : null;
  }
}
