package io.flinklookup.core.hold;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.time.Times;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Events that arrived at about the same time, in order: in the heap, or once spilled, in a file.
 */
final class Generation {
  /** An event's record, its slice, its array's header and its place in the queue. */
  private static final int HEAP_OVERHEAD = 88;

  private static final int BUFFER_BYTES = 1 << 16;
  private static final int TOUCHED_AHEAD = 64;

  private final Comparator<Held> order;
  private final ToLongFunction<Held> place;
  private final long born;

  /** Events mostly come in order, and these did. Of a file, they are the next few. */
  private ArrayDeque<Held> run = new ArrayDeque<>();

  private PriorityQueue<Held> stragglers;
  private long count;
  private long storedBytes;
  private @Nullable Path file;

  /** Where the file goes on after {@link #run}. */
  private long filePosition;

  // Timestamps mostly run in step with the times needed, which bounds those that are left.
  private long leastTimestamp = Long.MAX_VALUE;
  private long greatestLead = Long.MIN_VALUE;

  /** Written only so that the compiler keeps the reads of {@link #touchAhead}. */
  @SuppressWarnings("UnusedVariable")
  private int touched;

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
    return isSpilled() ? 0 : storedBytes + count * HEAP_OVERHEAD;
  }

  boolean isSpilled() {
    return file != null;
  }

  /** No event that is left has an earlier timestamp. */
  long timestampBound() {
    return count == 0 || leastTimestamp == Long.MAX_VALUE
        ? Long.MAX_VALUE
        : Math.max(leastTimestamp, millis(first()) - greatestLead);
  }

  void add(Held held) {
    (run.isEmpty() || order.compare(run.getLast(), held) <= 0 ? run : stragglers).add(held);
    count++;
    storedBytes += held.storedBytes();
    if (held.timestamp() != Held.NO_TIMESTAMP) {
      leastTimestamp = Math.min(leastTimestamp, held.timestamp());
      greatestLead = Math.max(greatestLead, millis(held) - held.timestamp());
    }
  }

  void spill(Path folder) throws IOException {
    Held[] sorted = sorted();
    file = Files.createTempFile(folder, "held-", "");
    try (var out =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file), BUFFER_BYTES))) {
      for (Held held : sorted) {
        held.write(out);
      }
    }
    run = new ArrayDeque<>(List.of(sorted[0]));
    stragglers = new PriorityQueue<>(order);
    filePosition = sorted[0].storedBytes();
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
    if (count % TOUCHED_AHEAD == 0) {
      touchAhead();
    }
    Held held = next().remove();
    count--;
    storedBytes -= held.storedBytes();
    if (isSpilled() && run.isEmpty() && count > 0) {
      readAhead();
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
    if (isSpilled()) {
      try (DataInputStream in = openRest()) {
        for (long left = count - run.size(); left > 0; left--) {
          sink.accept(Held.read(in));
        }
      }
    }
  }

  void delete() throws IOException {
    if (file != null) {
      Files.deleteIfExists(file);
    }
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

  /**
   * Sorted events lie all over the heap. This loop waits for nothing, so their cache misses
   * overlap.
   */
  private void touchAhead() {
    Iterator<Held> ahead = run.iterator();
    int sum = 0;
    for (int i = 0; i < TOUCHED_AHEAD && ahead.hasNext(); i++) {
      sum += ahead.next().event().array().length;
    }
    touched = sum;
  }

  private Queue<Held> next() {
    return stragglers.isEmpty()
            || (!run.isEmpty() && order.compare(run.getFirst(), stragglers.element()) <= 0)
        ? run
        : stragglers;
  }

  /** The file is closed in between, since thousands may be merged. */
  private void readAhead() throws IOException {
    try (DataInputStream in = openRest()) {
      for (long end = filePosition + BUFFER_BYTES / 2; filePosition < end && run.size() < count; ) {
        run.add(Held.read(in));
        filePosition += run.getLast().storedBytes();
      }
    }
  }

  private DataInputStream openRest() throws IOException {
    InputStream in =
        Channels.newInputStream(FileChannel.open(requireNonNull(file)).position(filePosition));
    return new DataInputStream(new BufferedInputStream(in, BUFFER_BYTES));
  }

  private static long millis(Held held) {
    return Math.floorDiv(held.needs(), Times.NANOS_PER_MILLI);
  }
}
