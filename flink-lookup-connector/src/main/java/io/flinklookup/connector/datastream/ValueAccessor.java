package io.flinklookup.connector.datastream;

import static java.util.Objects.requireNonNull;

import io.flinklookup.connector.batch.ValueBatch;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.resolver.Resolution;
import io.flinklookup.core.resolver.Route;
import io.flinklookup.core.step.EventAccessor;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.util.function.SerializableFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reaches events of a user's own type.
 *
 * @param each whether the key function gives several keys
 * @param time null to use the record's timestamp
 * @param <R> a row as the user sees it
 */
record ValueAccessor<T, R, O>(
    SerializableFunction<T, ?> key,
    boolean each,
    @Nullable SerializableFunction<T, @Nullable Instant> time,
    Route route,
    RowReader<R> rows,
    LookupJoin<T, R, O> join)
    implements EventAccessor<ValueBatch<T>, O>, ValueReading<T, O> {
  interface RowReader<R> extends Serializable {
    R read(String table, Object stored);
  }

  @Override
  public @Nullable Key key(ValueBatch<T> events, int index) {
    Object value = key.apply(events.event(index));
    return each && value != null
        ? Key.ofEach(
            List.of(new ArrayList<Object>((Collection<?>) value)),
            chosen -> Key.ofValue(chosen.get(0)))
        : Key.ofValue(value);
  }

  @Override
  public void write(ValueBatch<T> events, int index, Resolution<?> answer, Consumer<O> out) {
    out.accept(
        requireNonNull(
            join.join(events.event(index), result(answer)),
            "A lookup's join function returned null; to leave misses out, use onMiss"));
  }

  private LookupResult<R> result(Resolution<?> answer) {
    Object stored = answer.row();
    Version<?> version = answer.version();
    String table = route.stopOf(answer).table();
    return new LookupResult<>(
        answer.outcome(),
        stored == null ? null : rows.read(table, stored),
        version == null ? null : instant(version.effective()),
        instant(answer.lookupTime()),
        answer.stale(),
        table,
        answer.each() == null
            ? List.of()
            : answer.each().stream().map(element -> result(element.answer())).toList());
  }

  private static @Nullable Instant instant(long time) {
    return Times.isInstant(time) ? Times.toInstant(time) : null;
  }
}
