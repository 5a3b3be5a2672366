package io.flinklookup.core.hold;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Stored;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;

/**
 * An event that waits.
 *
 * @param needs the time through which the table must be complete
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
