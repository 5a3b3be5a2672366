package io.flinklookup.connector.live;

import io.flinklookup.connector.operator.StepParts;
import io.flinklookup.core.live.LiveRow;
import io.flinklookup.core.step.LookupRules;
import java.io.Serializable;

/**
 * A lookup in a live table, for events of any type.
 *
 * @param start when the job was made, as {@link Times} holds it
 * @param <I> a record of the events' stream
 * @param <B> a batch of events
 * @param <O> what the step emits
 */
public record LiveLookup<I, B, O>(StepParts<I, B, LiveRow, O> parts, LiveRules live, long start)
    implements Serializable {
  LookupRules rules() {
    return parts.rules();
  }
}
