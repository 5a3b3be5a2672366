package io.flinklookup.core.step;

import io.flinklookup.core.file.Position;
import io.flinklookup.core.key.Key;
import java.io.Serializable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a step reaches events, whatever their type. They come in batches. A reader serves one thread.
 *
 * @param <B> a batch of events
 * @param <O> what the step emits
 */
public interface EventReader<B, O> extends Serializable {
  int size(B events);

  /**
   * The event's key; null if it has none.
   *
   * @throws io.flinklookup.core.problem.BadValueException if it is of no form that a key can have
   */
  @Nullable Key key(B events, int index);

  /**
   * The event's time; {@link io.flinklookup.core.time.Times#NONE} if it has none.
   *
   * @throws io.flinklookup.core.problem.BadValueException if it cannot be read
   */
  long time(B events, int index);

  /** Where the event came from; null if its type does not say. */
  @Nullable Position position(B events, int index);

  /** The event alone, fit to be rejected after its batch has moved on. */
  B detach(B events, int index);

  /** The event does not go on with its batch. */
  void remove(B events, int index);

  /** Every event of the batch has been dealt with. */
  void finish(B events, Consumer<O> out);
}
