package io.flinklookup.core.step;

import io.flinklookup.core.resolver.Resolution;
import java.util.function.Consumer;

/**
 * Reaches events, and gives them a lookup's answers.
 *
 * @param <B> a batch of events
 * @param <O> what the step emits
 */
public interface EventAccessor<B, O> extends EventReader<B, O> {
  /** The event goes on with its answer, now or at {@link #finish}. */
  void write(B events, int index, Resolution<?> answer, Consumer<O> out);
}
