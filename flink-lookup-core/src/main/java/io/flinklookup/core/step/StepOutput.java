package io.flinklookup.core.step;

import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Where a step's results go.
 *
 * @param <B> a batch of events
 * @param <O> what the step emits
 */
public interface StepOutput<B, O> extends Consumer<O> {
  void reject(B event, Finding finding);

  /** Told of every miss. The finding costs something, so it is made only when asked for. */
  void audit(Supplier<Finding> miss);
}
