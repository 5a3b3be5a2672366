package io.flinklookup.connector.live;

import io.flinklookup.connector.operator.StepParts;
import io.flinklookup.connector.table.PinnedTable;
import io.flinklookup.core.step.LookupRules;
import java.io.Serializable;
import java.util.List;

/**
 * A lookup in a live table, for events of any type.
 *
 * @param start when the job was made, as {@link io.flinklookup.core.time.Times} holds it
 * @param loaded the other tables on its route
 * @param reload whether to use those even where a restored job had others
 * @param <I> a record of the events' stream
 * @param <B> a batch of events
 * @param <O> what the step emits
 */
public record LiveLookup<I, B, O>(
    StepParts<I, B, O> parts, LiveRules live, long start, List<PinnedTable> loaded, boolean reload)
    implements Serializable {
  LookupRules rules() {
    return parts.rules();
  }
}
