package io.flinklookup.core.hold;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Words;
import java.io.DataInput;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Comparator;

/**
 * An event that waits.
 *
 * @param needs the time that releases it
 * @param timestamp the record's, in milliseconds; {@link #NO_TIMESTAMP} if it has none
 * @param group the share of the keys that it belongs to, where state is divided by key
 */
public record Held(long needs, long timestamp, int group, Slice event) {
  public static final long NO_TIMESTAMP = Long.MIN_VALUE;

  /** An order that never depends on arrival. */
  public static final Comparator<Held> BY_TIME_AND_BYTES =
      (one, other) ->
          one.needs != other.needs
              ? Long.compare(one.needs, other.needs)
              : Arrays.compareUnsigned(
                  one.event.array(),
                  one.event.from(),
                  one.event.to(),
                  other.event.array(),
                  other.event.from(),
                  other.event.to());

  static final int HEADER_BYTES = 2 * Long.BYTES + 2 * Integer.BYTES;

  /** Takes events one by one. */
  public interface Sink {
    void accept(Held held) throws IOException;
  }

  /** Gives events one by one. */
  interface Source {
    void sendTo(Sink sink) throws IOException;
  }

  public static Held read(DataInput in) throws IOException {
    // In one piece, since a stream takes a lock for each call.
    byte[] header = new byte[HEADER_BYTES];
    in.readFully(header);
    byte[] whole = Arrays.copyOf(header, storedBytesAt(header, 0));
    in.readFully(whole, HEADER_BYTES, whole.length - HEADER_BYTES);
    return at(whole, 0);
  }

  /** A view of the one that was written at this place. */
  static Held at(byte[] stored, int at) {
    return new Held(
        Words.getLong(stored, at),
        Words.getLong(stored, at + Long.BYTES),
        Words.getInt(stored, at + 2 * Long.BYTES),
        new Slice(stored, at + HEADER_BYTES, at + storedBytesAt(stored, at)));
  }

  static int storedBytesAt(byte[] stored, int at) {
    return HEADER_BYTES + Words.getInt(stored, at + HEADER_BYTES - Integer.BYTES);
  }

  public void write(OutputStream out) throws IOException {
    byte[] header = new byte[HEADER_BYTES];
    Words.putLong(header, 0, needs);
    Words.putLong(header, Long.BYTES, timestamp);
    Words.putInt(header, 2 * Long.BYTES, group);
    Words.putInt(header, HEADER_BYTES - Integer.BYTES, event.length());
    out.write(header);
    out.write(event.array(), event.from(), event.length());
  }

  int storedBytes() {
    return HEADER_BYTES + event.length();
  }
}
