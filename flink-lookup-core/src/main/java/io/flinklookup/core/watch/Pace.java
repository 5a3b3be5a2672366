package io.flinklookup.core.watch;

import java.time.Duration;

/** Keeps polls an interval apart. */
final class Pace {
  private final Duration interval;
  private long next;

  Pace(Duration interval) {
    this.interval = interval;
  }

  /** Returns the time of the poll, in milliseconds. */
  long awaitNext() throws InterruptedException {
    Thread.sleep(Math.max(0, next - System.currentTimeMillis()));
    long now = System.currentTimeMillis();
    next = now + interval.toMillis();
    return now;
  }
}
