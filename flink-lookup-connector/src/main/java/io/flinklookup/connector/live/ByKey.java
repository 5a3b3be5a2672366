package io.flinklookup.connector.live;

import io.flinklookup.connector.batch.EventForm;
import io.flinklookup.core.hold.Held;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.match.Matching;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.step.EventAccessor;
import java.util.Objects;
import org.apache.flink.api.java.functions.KeySelector;

/**
 * Leads each event to the subtask that has its key's rows. One that has no key needs no table, so
 * any will do.
 *
 * @param <I> a record of the events' stream
 * @param <B> a batch of events
 */
record ByKey<I, B>(EventForm<I, B> form, EventAccessor<B, ?> accessor, Matching matching)
    implements KeySelector<I, String> {
  static <I, B> ByKey<I, B> of(LiveLookup<I, B, ?> lookup) {
    return new ByKey<>(lookup.parts().form(), lookup.parts().accessor(), lookup.live().matching());
  }

  /** All events of a record belong to one subtask, so the first speaks for them. */
  @Override
  public String getKey(I record) {
    return keyOf(form.alone(record, Held.NO_TIMESTAMP), 0);
  }

  String keyOf(B events, int index) {
    try {
      return Home.name(
          matching.probe(Objects.requireNonNullElse(accessor.key(events, index), Key.EMPTY)));
    } catch (BadValueException reportedByTheLookup) {
      return Home.name(Key.EMPTY);
    }
  }
}
