package io.flinklookup.core.dedup;

import io.flinklookup.core.step.OnError;
import io.flinklookup.core.time.Times;
import java.io.Serializable;

/**
 * A dedup step, apart from the type of its events.
 *
 * @param within in nanoseconds, exclusive; or {@link #FOREVER}
 * @param extend whether duplicates, too, open a window
 */
public record DedupRules(
    String step, long within, boolean extend, Order order, Clock clock, OnError onError)
    implements Serializable {
  public static final long FOREVER = Long.MAX_VALUE;

  /** The order in which events are judged. */
  public enum Order {
    /** By time, once the watermark has passed, so the result never depends on arrival. */
    EVENT_TIME,
    /**
     * At once: an event is a duplicate if one that passed lies less than a window from it, on
     * either side.
     */
    ARRIVAL
  }

  /** What gives an event its time. */
  public enum Clock {
    EVENT,
    /** The clock as the event arrives, which implies {@link Order#ARRIVAL}. */
    PROCESSING
  }

  public boolean sorts() {
    return order == Order.EVENT_TIME && clock == Clock.EVENT;
  }

  /**
   * The latest time that can no longer be judged once the watermark is here. Arrival allows a
   * window of disorder.
   */
  public long lateThrough(long watermark) {
    return sorts() ? watermark : before(watermark);
  }

  /** The latest time that is a whole window before this one. */
  public long before(long time) {
    return within == FOREVER || time == Times.NONE ? Times.NONE : Times.plus(time, -within);
  }

  boolean areNear(long earlier, long later) {
    // Unsigned, because two instants can lie further apart than a long can say.
    return within == FOREVER || Long.compareUnsigned(later - earlier, within) < 0;
  }
}
