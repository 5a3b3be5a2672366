package io.flinklookup.core.hold;

import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.time.Times;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Events that arrived at about the same time, in order: as objects while more may come, and then
 * packed.
 */
final class Generation {
  /** An event's record, its slice, its array's header and its place in the queue. */
  private static final int HEAP_OVERHEAD = 88;

  private static final int BUFFER_BYTES = 1 << 16;

  /** Enough to repay opening a file, and little enough that thousands can be merged. */
  private static final int WINDOW_BYTES = 1 << 15;

  private final Comparator<Held> order;
  private final ToLongFunction<Held> place;
  private final long born;

  /** Events mostly come in order, and these did. Of packed ones, they are the next few. */
  private ArrayDeque<Held> run = new ArrayDeque<>();

  private PriorityQueue<Held> stragglers;
  private long count;
  private long storedBytes;
  private @Nullable Packed packed;

  /** Where the packed events go on after {@link #run}. */
  private long position;

  // Timestamps mostly run in step with the times needed, which bounds those that are left.
  private long leastTimestamp = Long.MAX_VALUE;
  private long greatestLead = Long.MIN_VALUE;

  /** The order goes by the place first. */
  Generation(Comparator<Held> order, ToLongFunction<Held> place, long born) {
    this.place = place;
    this.order = order;
    this.born = born;
    this.stragglers = new PriorityQueue<>(order);
  }

  long born() {
    return born;
  }

  long count() {
    return count;
  }

  long storedBytes() {
    return storedBytes;
  }

  long heapBytes() {
    return packed == null ? storedBytes + count * HEAP_OVERHEAD : packed.heapBytes();
  }

  boolean isPacked() {
    return packed != null;
  }

  /** No event that is left has an earlier timestamp. */
  long timestampBound() {
    return count == 0 || leastTimestamp == Long.MAX_VALUE
        ? Long.MAX_VALUE
        : Math.max(leastTimestamp, millis(first()) - greatestLead);
  }

  void add(Held held) {
    (run.isEmpty() || order.compare(run.getLast(), held) <= 0 ? run : stragglers).add(held);
    note(held);
  }

  private void note(Held held) {
    count++;
    storedBytes += held.storedBytes();
    if (held.timestamp() != Held.NO_TIMESTAMP) {
      leastTimestamp = Math.min(leastTimestamp, held.timestamp());
      greatestLead = Math.max(greatestLead, millis(held) - held.timestamp());
    }
  }

  void pack() throws IOException {
    var out = new ByteBuilder((int) storedBytes);
    for (Held held : sorted()) {
      held.write(out);
    }
    readFrom(new Packed.InHeap(out.slice()));
  }

  /** Fills this empty one with events that come in order, in a file in the folder. */
  void spill(Held.Source events, Path folder) throws IOException {
    var file = new Packed.OnDisk(Files.createTempFile(folder, "held-", ""));
    packed = file;
    try (var out = new BufferedOutputStream(Files.newOutputStream(file.file()), BUFFER_BYTES)) {
      events.sendTo(
          held -> {
            note(held);
            held.write(out);
          });
    }
    readFrom(file);
  }

  /**
   * Called before many are taken: one sort is quicker than the queue, if that holds most of them.
   */
  void tidy() {
    if (stragglers.size() > run.size()) {
      run = new ArrayDeque<>(Arrays.asList(sorted()));
      stragglers.clear();
    }
  }

  /** Only while there is one. */
  Held first() {
    return next().element();
  }

  Held take() throws IOException {

    Held held = next().remove();
    count--;
    storedBytes -= held.storedBytes();
    if (packed != null && run.isEmpty() && count > 0) {
      position = packed.read(position, WINDOW_BYTES, run::add);
    }
    return held;
  }

  void forEach(Held.Sink sink) throws IOException {
    for (Held held : run) {
      sink.accept(held);
    }
    for (Held held : stragglers) {
      sink.accept(held);
    }
    if (packed != null) {
      long end = position + storedBytes - run.stream().mapToLong(Held::storedBytes).sum();
      for (long at = position; at < end; ) {
        at = packed.read(at, WINDOW_BYTES, sink);
      }
    }
  }

  void delete() throws IOException {
    if (packed != null) {
      packed.delete();
    }
  }

  /** Only the first is read, since most will lie unread for long. */
  private void readFrom(Packed events) throws IOException {
    packed = events;
    run = new ArrayDeque<>();
    stragglers = new PriorityQueue<>(order);
    position = events.read(0, Held.HEADER_BYTES, run::add);
  }

  /**
   * Sorts plain numbers first, each a rough place and an index, and so leaves the comparator little
   * to do.
   */
  private Held[] sorted() {
    Held[] all = Stream.concat(run.stream(), stragglers.stream()).toArray(Held[]::new);
    long least = place.applyAsLong(first());
    long[] rough = Arrays.stream(all).mapToLong(held -> place.applyAsLong(held) - least).toArray();
    int indexBits = Integer.SIZE - Integer.numberOfLeadingZeros(all.length);
    int dropped =
        Math.max(
            0,
            indexBits
                + 1
                - Long.numberOfLeadingZeros(Arrays.stream(rough).reduce(0, (a, b) -> a | b)));
    Arrays.setAll(rough, i -> ((rough[i] >>> dropped) << indexBits) | i);
    Arrays.sort(rough);
    Held[] sorted = new Held[all.length];
    Arrays.setAll(sorted, i -> all[(int) (rough[i] & ((1L << indexBits) - 1))]);
    Arrays.sort(sorted, order);
    return sorted;
  }

  private Queue<Held> next() {
    return stragglers.isEmpty()
            || (!run.isEmpty() && order.compare(run.getFirst(), stragglers.element()) <= 0)
        ? run
        : stragglers;
  }

  private static long millis(Held held) {
    return Times.toMillis(held.needs());
  }
}
