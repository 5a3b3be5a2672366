package io.flinklookup.core.hold;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;

/**
 * Any number of waiting events, in a bounded heap. They are kept in generations by arrival, so that
 * those that have waited too long can be found without a second order.
 */
public final class HeldEvents implements Closeable {
  private final Path folder;
  private final long heapLimit;
  private final ToLongFunction<Held> order;
  private final Deque<Generation> generations = new ArrayDeque<>();
  private long heapBytes;

  // For metrics, which are read by another thread.
  private final AtomicLong count = new AtomicLong();
  private final AtomicLong bytes = new AtomicLong();

  /** Events that do not fit the heap limit go to files in the folder. */
  public HeldEvents(Path folder, long heapLimit) {
    this(folder, heapLimit, Held::needs);
  }

  private HeldEvents(Path folder, long heapLimit, ToLongFunction<Held> order) {
    this.folder = folder;
    this.heapLimit = heapLimit;
    this.order = order;
  }

  public long count() {
    return count.get();
  }

  public long bytes() {
    return bytes.get();
  }

  /** No event has an earlier timestamp; {@link Long#MAX_VALUE} if none has one. */
  public long timestampBound() {
    return generations.stream().mapToLong(Generation::timestampBound).min().orElse(Long.MAX_VALUE);
  }

  /**
   * Adds an event. Its arrival never goes back, and the coarser it is, the fewer the generations.
   */
  public void add(Held held, long arrival) throws IOException {
    Generation last = generations.peekLast();
    if (last == null || last.isSpilled() || last.born() != arrival) {
      last = new Generation(order, arrival);
      generations.add(last);
    }
    heapBytes -= last.heapBytes();
    last.add(held);
    heapBytes += last.heapBytes();
    count.lazySet(count.get() + 1);
    bytes.lazySet(bytes.get() + held.storedBytes());
    if (heapBytes > heapLimit) {
      Collections.max(generations, Comparator.comparingLong(Generation::heapBytes)).spill(folder);
      recount();
    }
  }

  /** Takes out the events that need no more than this. The sink may not add any. */
  public void releaseThrough(long time, Held.Sink sink) throws IOException {
    for (Generation generation : generations) {
      generation.release(time, sink);
    }
    recount();
  }

  /** Takes out the events that arrived at or before this. The sink may not add any. */
  public void releaseArrivedBy(long arrival, Held.Sink sink) throws IOException {
    for (Generation generation : generations) {
      if (generation.born() <= arrival) {
        generation.release(Long.MAX_VALUE, sink);
      }
    }
    recount();
  }

  public void forEach(Held.Sink sink) throws IOException {
    for (Generation generation : generations) {
      generation.forEach(sink);
    }
  }

  /** A copy that is released by {@link Held#group} in place of time. The caller closes it. */
  public HeldEvents byGroup() throws IOException {
    var copy = new HeldEvents(folder, heapLimit, Held::group);
    try {
      forEach(held -> copy.add(held, 0));
      return copy;
    } catch (IOException e) {
      copy.close();
      throw e;
    }
  }

  private void recount() throws IOException {
    for (Iterator<Generation> all = generations.iterator(); all.hasNext(); ) {
      Generation generation = all.next();
      if (generation.count() == 0) {
        generation.delete();
        all.remove();
      }
    }
    heapBytes = generations.stream().mapToLong(Generation::heapBytes).sum();
    count.set(generations.stream().mapToLong(Generation::count).sum());
    bytes.set(generations.stream().mapToLong(Generation::storedBytes).sum());
  }

  @Override
  public void close() throws IOException {
    for (Generation generation : generations) {
      generation.delete();
    }
    generations.clear();
  }
}
