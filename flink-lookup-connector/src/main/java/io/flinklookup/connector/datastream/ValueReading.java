package io.flinklookup.connector.datastream;

import io.flinklookup.connector.batch.ValueBatch;
import io.flinklookup.core.file.Position;
import io.flinklookup.core.hold.Held;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.step.EventReader;
import io.flinklookup.core.time.Times;
import java.time.Instant;
import java.util.function.Consumer;
import org.apache.flink.util.function.SerializableFunction;
import org.jspecify.annotations.Nullable;

/** What all steps do alike with events of a user's own type. */
interface ValueReading<T, O> extends EventReader<ValueBatch<T>, O> {
  /** Null to use the record's timestamp. */
  @Nullable SerializableFunction<T, @Nullable Instant> time();

  @Override
  default long time(ValueBatch<T> events, int index) {
    var stated = time();
    long found;
    if (stated == null) {
      long millis = events.timestamp(index);
      found = millis == Held.NO_TIMESTAMP ? Times.NONE : Times.ofMillis(millis);
    } else {
      Instant instant = stated.apply(events.event(index));
      found = instant == null ? Times.NONE : Times.of(instant);
    }
    if (found == Times.ALWAYS || found == Times.FOREVER) {
      throw new BadValueException("the event's time is outside the years 1678 to 2261");
    }
    return found;
  }

  @Override
  default int size(ValueBatch<T> events) {
    return events.size();
  }

  @Override
  default @Nullable Position position(ValueBatch<T> events, int index) {
    return null;
  }

  @Override
  default ValueBatch<T> detach(ValueBatch<T> events, int index) {
    return ValueBatch.of(events.event(index), events.timestamp(index));
  }

  @Override
  default void remove(ValueBatch<T> events, int index) {}

  @Override
  default void finish(ValueBatch<T> events, Consumer<O> out) {}
}
