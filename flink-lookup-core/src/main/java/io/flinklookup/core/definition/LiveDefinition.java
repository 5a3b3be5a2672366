package io.flinklookup.core.definition;

import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The settings that only a live table has.
 *
 * @param delay null for watched files whose job does not state it
 * @param stale whether an event that has waited too long gets the best known answer
 * @param retention null to keep all history
 * @param maxShrink a share, from 0 to 1
 */
public record LiveDefinition(
    @Nullable Duration delay,
    Duration maxWait,
    boolean stale,
    @Nullable Duration retention,
    double maxShrink,
    boolean keyed)
    implements Serializable {
  public static final Duration DEFAULT_MAX_WAIT = Duration.ofMinutes(5);

  /** For rows that take effect by the clock of whoever wrote them, a moment before they show. */
  public static final Duration DEFAULT_DELAY = Duration.ofSeconds(5);

  public Duration delayOrZero() {
    return delay == null ? Duration.ZERO : delay;
  }
}
