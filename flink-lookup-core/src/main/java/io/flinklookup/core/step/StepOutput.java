package io.flinklookup.core.step;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.time.Times;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Where a step's results go.
 *
 * @param <B> a batch of events
 * @param <O> what the step emits
 */
public interface StepOutput<B, O> extends Consumer<O> {
  /** What follows is about this event. */
  void turnTo(B events, int index);

  void reject(B event, Finding finding);

  /**
   * Told of every miss and stale hit. The finding costs something, so it is made only when asked
   * for.
   */
  void audit(Supplier<Finding> miss);

  /**
   * Offered an event whose table is not yet complete through a time; true if it will bring it back.
   */
  default boolean holds(B events, int index, Key key, long time) {
    return false;
  }

  /** Whether an event that is not held gets the best known answer, and not {@code incomplete}. */
  default boolean acceptsStale() {
    return false;
  }

  /** What to say of an event that is neither held nor answered. */
  default String whyIncomplete(long completeThrough) {
    return "the wait ended with the table complete through "
        + Objects.toString(Times.format(completeThrough), "no time");
  }
}
