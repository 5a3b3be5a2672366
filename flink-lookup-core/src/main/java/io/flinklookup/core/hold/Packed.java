package io.flinklookup.core.hold;

import io.flinklookup.core.bytes.Slice;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Events that were written end to end, in one array or in a file. */
sealed interface Packed {

  long heapBytes();

  /** So many bytes, or all that are left. */
  Slice window(long from, int length) throws IOException;

  default void delete() throws IOException {}

  /** Passes on the events in the next so many bytes, one at least, and returns where they end. */
  default long read(long from, int length, Held.Sink sink) throws IOException {
    Slice bytes = window(from, length);
    int first = Held.storedBytesAt(bytes.array(), bytes.from());
    if (first > bytes.length()) {
      bytes = window(from, first);
    }
    int at = bytes.from();
    while (bytes.to() - at >= Held.HEADER_BYTES
        && bytes.to() - at >= Held.storedBytesAt(bytes.array(), at)) {
      Held held = Held.at(bytes.array(), at);
      sink.accept(held);
      at += held.storedBytes();
    }
    return from + at - bytes.from();
  }

  /** The garbage collector has nothing to trace in it. */
  record InHeap(Slice bytes) implements Packed {
    @Override
    public long heapBytes() {
      return bytes.length();
    }

    @Override
    public Slice window(long from, int length) {
      return bytes.part((int) from, (int) Math.min(bytes.length(), from + length));
    }
  }

  /** The file is closed in between, since thousands may be merged. */
  record OnDisk(Path file) implements Packed {
    @Override
    public long heapBytes() {
      return 0;
    }

    @Override
    public Slice window(long from, int length) throws IOException {
      try (InputStream in = Channels.newInputStream(FileChannel.open(file).position(from))) {
        byte[] bytes = new byte[length];
        return new Slice(bytes, 0, in.readNBytes(bytes, 0, length));
      }
    }

    @Override
    public void delete() throws IOException {
      Files.deleteIfExists(file);
    }
  }
}
