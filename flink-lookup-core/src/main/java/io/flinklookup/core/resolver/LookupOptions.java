package io.flinklookup.core.resolver;

import io.flinklookup.core.table.History;
import io.flinklookup.core.time.Times;
import java.io.Serializable;

/**
 * The settings that bear on a lookup's answer.
 *
 * @param maxAge the most nanoseconds from a version's effective time to the lookup time, inclusive
 * @param inclusive false to disregard whatever starts or ends exactly at the lookup time
 */
public record LookupOptions(LookupTime time, long maxAge, boolean inclusive)
    implements Serializable {
  public static final long ANY_AGE = Long.MAX_VALUE;

  /** At the event's time, with no limit of age. */
  public static final LookupOptions DEFAULT =
      new LookupOptions(new LookupTime.OfEvent(0), ANY_AGE, true);

  /** The newest data. */
  public static final LookupOptions NEWEST =
      new LookupOptions(new LookupTime.Newest(), ANY_AGE, true);

  /** The latest instant whose rows count at this lookup time. */
  public long lastInstantSeen(long lookupTime) {
    return inclusive || lookupTime == Times.ALWAYS ? lookupTime : lookupTime - 1;
  }

  public long offset() {
    return time instanceof LookupTime.OfEvent ofEvent ? ofEvent.offset() : 0;
  }

  public boolean needsEventTime(History history, boolean live) {
    return history != History.STATIC
        && (time instanceof LookupTime.OfEvent || (live && time instanceof LookupTime.Newest));
  }
}
