package io.flinklookup.core.hold;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * Any number of waiting events, in a bounded heap. They are kept in generations by arrival, so that
 * those that have waited too long can be found without a second order.
 */
public final class HeldEvents implements Closeable {
  /** As a limit, it stands for a sixty-fourth of this process's heap, and at least 32 MB. */
  public static final long DEFAULT_HEAP_BYTES = -1;

  /** So few that their objects die young, and are sorted in the processor's cache. */
  private static final int MOST_LOOSE_BYTES = 2 << 20;

  private final Path folder;
  private final long heapLimit;
  private final Comparator<Held> order;
  private final ToLongFunction<Held> place;
  private final Deque<Generation> generations = new ArrayDeque<>();
  private long heapBytes;

  // For metrics, which are read by another thread.
  private final AtomicLong count = new AtomicLong();
  private final AtomicLong bytes = new AtomicLong();

  /** Events that do not fit the heap limit go to files in the folder. */
  public HeldEvents(Path folder, long heapLimit) {
    this(folder, heapLimit, (one, other) -> Long.compare(one.needs(), other.needs()));
  }

  /** Pass an order that goes by {@link Held#needs} first. */
  public HeldEvents(Path folder, long heapLimit, Comparator<Held> order) {
    this(folder, heapLimit, order, Held::needs);
  }

  private HeldEvents(
      Path folder, long heapLimit, Comparator<Held> order, ToLongFunction<Held> place) {
    this.place = place;
    this.folder = folder;
    this.heapLimit =
        heapLimit == DEFAULT_HEAP_BYTES
            ? Math.max(32 << 20, Runtime.getRuntime().maxMemory() / 64)
            : heapLimit;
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
    if (last == null || last.isPacked() || last.born() != arrival) {
      last = new Generation(order, place, arrival);
      generations.add(last);
    }
    heapBytes -= last.heapBytes();
    last.add(held);
    if (last.heapBytes() > MOST_LOOSE_BYTES) {
      last.pack();
    }
    heapBytes += last.heapBytes();
    count.lazySet(count.get() + 1);
    bytes.lazySet(bytes.get() + held.storedBytes());
    if (heapBytes > heapLimit) {
      spill();
    }
  }

  /** Merges those of the arrival that takes most heap into one file. */
  private void spill() throws IOException {
    long born =
        Collections.max(
                generations.stream()
                    .collect(groupingBy(Generation::born, summingLong(Generation::heapBytes)))
                    .entrySet(),
                Map.Entry.comparingByValue())
            .getKey();
    var spilled = new Generation(order, place, born);
    try {
      spilled.spill(
          sink ->
              release(
                  generation -> generation.born() == born && generation.heapBytes() > 0,
                  Long.MAX_VALUE,
                  sink),
          folder);
    } finally {
      generations.addFirst(spilled);
    }
    recount();
  }

  /** Takes out, in order, the events that need no more than this. The sink may not add any. */
  public void releaseThrough(long time, Held.Sink sink) throws IOException {
    release(generation -> true, time, sink);
  }

  /** Takes out the events that arrived at or before this. The sink may not add any. */
  public void releaseArrivedBy(long arrival, Held.Sink sink) throws IOException {
    release(generation -> generation.born() <= arrival, Long.MAX_VALUE, sink);
  }

  private void release(Predicate<Generation> which, long through, Held.Sink sink)
      throws IOException {
    Predicate<Generation> due =
        generation -> generation.count() > 0 && place.applyAsLong(generation.first()) <= through;
    Queue<Generation> merge =
        new PriorityQueue<>((one, other) -> order.compare(one.first(), other.first()));
    generations.stream()
        .filter(which.and(due))
        .forEach(
            generation -> {
              generation.tidy();
              merge.add(generation);
            });
    while (!merge.isEmpty()) {
      Generation next = merge.remove();
      Held rival = merge.isEmpty() ? null : merge.element().first();
      do {
        sink.accept(next.take());
      } while (due.test(next) && (rival == null || order.compare(next.first(), rival) <= 0));
      if (due.test(next)) {
        merge.add(next);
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
    var copy =
        new HeldEvents(folder, heapLimit, (one, other) -> one.group() - other.group(), Held::group);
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
