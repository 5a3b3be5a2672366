package io.flinklookup.core.enrich;

import io.flinklookup.core.block.Block;
import java.io.Serializable;
import java.time.Duration;

/**
 * How the watermarks of an unbounded input come about: the latest time that was read, less the
 * delay.
 */
public record Watermarks(EventTime time, Duration delay) implements Serializable {
  private static final Duration FURTHEST_AHEAD = Duration.ofDays(1);

  /**
   * What the event adds to them, in milliseconds. One that is dated far ahead by mistake must not
   * make all others late.
   */
  public long timeOf(Block events, int index) {
    long millis = time.millis(events, index);
    return millis > System.currentTimeMillis() + FURTHEST_AHEAD.toMillis()
        ? Long.MIN_VALUE
        : millis;
  }
}
