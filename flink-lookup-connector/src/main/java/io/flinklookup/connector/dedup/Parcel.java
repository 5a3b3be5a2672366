package io.flinklookup.connector.dedup;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.ByteCursor;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Words;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Position;
import io.flinklookup.core.hold.Held;
import io.flinklookup.core.key.Key;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Events of one shard on their way through the shuffle, where a record costs more than an event.
 * Each brings its key and time, so it is judged and held as bytes, and a duplicate is never
 * decoded.
 *
 * <pre>
 * parcel   Flink's key (int), entries
 * entry    time ({@link io.flinklookup.core.time.Times#NONE} if it cannot be judged), timestamp, length (int), body
 * body     sized key, position, event, the position's length (int)
 * </pre>
 *
 * Bodies of one key compare by their bytes as their positions do.
 */
final class Parcel {
  private static final int ENTRY_HEADER = 2 * Long.BYTES + Integer.BYTES;

  private final ByteBuilder bytes = new ByteBuilder();

  static int keyOf(byte[] parcel) {
    return Words.getInt(parcel, 0);
  }

  /** Its entries are views of it. */
  static void read(byte[] parcel, int shard, Held.Sink sink) throws IOException {
    for (int at = Integer.BYTES; at < parcel.length; ) {
      int end = at + ENTRY_HEADER + Words.getInt(parcel, at + 2 * Long.BYTES);
      sink.accept(
          new Held(
              Words.getLong(parcel, at),
              Words.getLong(parcel, at + Long.BYTES),
              shard,
              new Slice(parcel, at + ENTRY_HEADER, end)));
      at = end;
    }
  }

  static Key keyOf(Held entry) {
    return Key.fromBytes(new ByteCursor(entry.event().array(), entry.event().from()).readSized());
  }

  static Slice eventOf(Held entry) {
    Slice body = entry.event();
    int end = body.to() - Integer.BYTES;
    return new Slice(
        body.array(),
        new ByteCursor(body.array(), body.from()).readSized().to()
            + Words.getInt(body.array(), end),
        end);
  }

  Parcel(int key) {
    writeInt(key);
  }

  boolean isEmpty() {
    return bytes.size() == Integer.BYTES;
  }

  void add(long time, long timestamp, Key key, @Nullable Position position, Slice event) {
    bytes.writeLong(time);
    bytes.writeLong(timestamp);
    int length = bytes.reserve(Integer.BYTES);
    bytes.writeSized(key.bytes());
    int start = bytes.size();
    if (position != null) {
      DataFile file = position.origin().file();
      // The names of partitions differ only in their numbers.
      bytes.write(file.path().isEmpty() ? file.name().length() : 0);
      bytes.write(file.name().getBytes(UTF_8));
      bytes.write(0);
      bytes.writeLong(Long.reverseBytes(position.offset()));
    }
    int positionBytes = bytes.size() - start;
    bytes.write(event);
    writeInt(positionBytes);
    Words.putInt(bytes.array(), length, bytes.size() - length - Integer.BYTES);
  }

  /** Leaves it empty. */
  byte[] take() {
    byte[] parcel = bytes.slice().copy();
    bytes.clear();
    writeInt(keyOf(parcel));
    return parcel;
  }

  private void writeInt(int value) {
    int at = bytes.reserve(Integer.BYTES);
    Words.putInt(bytes.array(), at, value);
  }
}
