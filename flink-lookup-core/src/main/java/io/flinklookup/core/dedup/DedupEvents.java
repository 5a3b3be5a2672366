package io.flinklookup.core.dedup;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.step.EventReader;
import java.util.function.Consumer;

/**
 * How a dedup step reaches events. A null part of a key equals any other null.
 *
 * @param <B> a batch of events
 * @param <O> what the step emits
 */
public interface DedupEvents<B, O> extends EventReader<B, O> {
  @Override
  Key key(B events, int index);

  /** The event goes on, now or at {@link #finish}. */
  void pass(B events, int index, Consumer<O> out);
}
