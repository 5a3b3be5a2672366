package io.flinklookup.core.hold;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Stored;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * An event that waits.
 *
 * @param needs the time through which the table must be complete
 * @param timestamp the record's, in milliseconds; {@link #NO_TIMESTAMP} if it has none
 * @param group the share of the keys that it belongs to, where state is divided by key
 */
public record Held(long needs, long timestamp, int group, Slice event) {
  public static final long NO_TIMESTAMP = Long.MIN_VALUE;

  private static final int HEADER_BYTES = 2 * Long.BYTES + 2 * Integer.BYTES;

  /** Takes events one by one. */
  public interface Sink {
    void accept(Held held) throws IOException;
  }

  public static Held read(DataInput in) throws IOException {
    long needs = in.readLong();
    long timestamp = in.readLong();
    int group = in.readInt();
    return new Held(needs, timestamp, group, Slice.of(Stored.readBytes(in)));
  }

  public void write(DataOutput out) throws IOException {
    out.writeLong(needs);
    out.writeLong(timestamp);
    out.writeInt(group);
    Stored.writeBytes(event, out);
  }

  int storedBytes() {
    return HEADER_BYTES + event.length();
  }
}
