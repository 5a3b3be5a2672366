package io.flinklookup.core.resolver;

import io.flinklookup.core.table.History;
import io.flinklookup.core.time.Times;
import java.io.Serializable;

/**
 * The settings that bear on a lookup's answer.
 *
 * @param maxAge the most nanoseconds from a version's effective time to the lookup time, inclusive
 * @param inclusive false to disregard whatever starts or ends exactly at the lookup time
 * @param bits whether the key is a bitmap, of which each set position is looked up
 */
public record LookupOptions(
    LookupTime time, long maxAge, boolean inclusive, Direction direction, boolean bits)
    implements Serializable {
  public static final long ANY_AGE = Long.MAX_VALUE;

  /** At the event's time, with no limit of age. */
  public static final LookupOptions DEFAULT =
      new LookupOptions(new LookupTime.OfEvent(0), ANY_AGE, true);

  /** The newest data. */
  public static final LookupOptions NEWEST =
      new LookupOptions(new LookupTime.Newest(), ANY_AGE, true);

  public LookupOptions(LookupTime time, long maxAge, boolean inclusive) {
    this(time, maxAge, inclusive, Direction.BACKWARD, false);
  }

  public LookupOptions withBits(boolean on) {
    return new LookupOptions(time, maxAge, inclusive, direction, on);
  }

  /** The time through which a table must be complete to answer at this lookup time. */
  public long lastInstantNeeded(long lookupTime) {
    return direction == Direction.BACKWARD
        ? lastInstantSeen(lookupTime)
        : Times.plus(lookupTime, maxAge);
  }

  /** The nanoseconds after an event's time that its lookup may need. */
  public long reach() {
    return Math.max(0, direction == Direction.BACKWARD ? offset() : Times.plus(offset(), maxAge));
  }

  /** Whether a live table could never be complete enough to answer. */
  public boolean waitsForEver() {
    return direction != Direction.BACKWARD && maxAge == ANY_AGE;
  }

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
