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
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Events that arrived at about the same time, in order: in a queue, or once spilled, in a file. */
final class Generation {
  /** An event's record, its slice, its array's header and its place in the queue. */
  private static final int HEAP_OVERHEAD = 88;

  private static final int BUFFER_BYTES = 1 << 16;

  private final ToLongFunction<Held> order;
  private final long born;
  private PriorityQueue<Held> queue;
  private long count;
  private long storedBytes;

  private @Nullable Path file;
  private long filePosition;
  private @Nullable Held firstInFile;

  // Timestamps mostly run in step with the times needed, which bounds those that are left.
  private long leastTimestamp = Long.MAX_VALUE;
  private long greatestLead = Long.MIN_VALUE;

  Generation(ToLongFunction<Held> order, long born) {
    this.order = order;
    this.born = born;
    this.queue = new PriorityQueue<>(Comparator.comparingLong(order));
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
    Held first = isSpilled() ? firstInFile : queue.peek();
    return first == null || leastTimestamp == Long.MAX_VALUE
        ? Long.MAX_VALUE
        : Math.max(leastTimestamp, millis(first) - greatestLead);
  }

  void add(Held held) {
    queue.add(held);
    count++;
    storedBytes += held.storedBytes();
    if (held.timestamp() != Held.NO_TIMESTAMP) {
      leastTimestamp = Math.min(leastTimestamp, held.timestamp());
      greatestLead = Math.max(greatestLead, millis(held) - held.timestamp());
    }
  }

  void spill(Path folder) throws IOException {
    Held[] sorted = queue.toArray(Held[]::new);
    Arrays.sort(sorted, Comparator.comparingLong(order));
    file = Files.createTempFile(folder, "held-", "");
    try (var out =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file), BUFFER_BYTES))) {
      for (Held held : sorted) {
        held.write(out);
      }
    }
    firstInFile = sorted[0];
    queue = new PriorityQueue<>();
  }

  /** Takes out, in order, the events whose place in the order is at most {@code through}. */
  void release(long through, Held.Sink sink) throws IOException {
    while (!queue.isEmpty() && order.applyAsLong(queue.peek()) <= through) {
      sink.accept(taken(queue.remove()));
    }
    if (firstInFile == null || order.applyAsLong(firstInFile) > through) {
      return;
    }
    try (DataInputStream in = openRest()) {
      firstInFile = Held.read(in);
      while (firstInFile != null && order.applyAsLong(firstInFile) <= through) {
        filePosition += firstInFile.storedBytes();
        sink.accept(taken(firstInFile));
        firstInFile = count == 0 ? null : Held.read(in);
      }
    }
  }

  void forEach(Held.Sink sink) throws IOException {
    for (Held held : queue) {
      sink.accept(held);
    }
    if (isSpilled()) {
      try (DataInputStream in = openRest()) {
        for (long left = count; left > 0; left--) {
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

  private Held taken(Held held) {
    count--;
    storedBytes -= held.storedBytes();
    return held;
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
