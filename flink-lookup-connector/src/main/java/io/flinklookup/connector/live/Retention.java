package io.flinklookup.connector.live;

import io.flinklookup.core.live.LiveTable;
import io.flinklookup.core.resolver.LookupOptions;
import io.flinklookup.core.resolver.LookupTime;
import io.flinklookup.core.time.Times;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Forgets old history now and then. That reads every key, so it gets a twentieth of the time at
 * most.
 */
final class Retention {
  private static final int REST_FACTOR = 20;

  private final long reach;
  private final long latest;
  private long restUntil;

  /**
   * Keeps history for the retention, and as much longer as a past offset or a fixed instant looks
   * back.
   */
  Retention(Duration retention, LookupOptions options) {
    this.reach = Times.plus(options.offset(), -retention.toNanos());
    this.latest =
        options.time() instanceof LookupTime.Fixed fixed
            ? options.lastInstantSeen(fixed.instant())
            : Times.FOREVER;
  }

  void apply(LiveTable table, long eventWatermark, long now) {
    // One event that is dated far ahead must not cost the history that the others need.
    long eventTime = Math.min(Times.ofMillis(eventWatermark), table.completeThrough());
    if (now >= restUntil && Times.isInstant(eventTime)) {
      long start = System.nanoTime();
      table.forgetBefore(Math.min(latest, Times.plus(eventTime, reach)));
      restUntil = now + REST_FACTOR * TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
    }
  }
}
