package io.flinklookup.connector.datastream;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.file.Position;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.problem.BadValueException;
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
 * Reaches an event of a user's own type, which is a batch of one.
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
    implements EventAccessor<T, S, O> {

  interface RowReader<S, R> extends Serializable {
    R read(S stored);
  }

  @Override
  public int size(T event) {
    return 1;
  }

  @Override
  public @Nullable Key key(T event, int index) {
    return Key.ofValue(key.apply(event));
  }

  @Override
  public long time(T event, int index, long recordTime) {
    long found = recordTime;
    if (time != null) {
      Instant stated = time.apply(event);
      found = stated == null ? Times.NONE : Times.of(stated);
    }
    if (found == Times.ALWAYS || found == Times.FOREVER) {
      throw new BadValueException("the event's time is outside the years 1678 to 2261");
    }
    return found;
  }

  @Override
  public @Nullable Position position(T event, int index) {
    return null;
  }

  @Override
  public T detach(T event, int index) {
    return event;
  }

  @Override
  public void write(T event, int index, Resolution<S> answer, Consumer<O> out) {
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
            join.join(event, result),
            "A lookup's join function returned null; to leave misses out, use onMiss"));
  }

  @Override
  public void remove(T event, int index) {}

  @Override
  public void finish(T event, Consumer<O> out) {}

  private static @Nullable Instant instant(long time) {
    return Times.isInstant(time) ? Times.toInstant(time) : null;
  }
}
