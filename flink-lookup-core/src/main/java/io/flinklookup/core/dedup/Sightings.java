package io.flinklookup.core.dedup;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Words;
import io.flinklookup.core.table.Timeline;
import io.flinklookup.core.time.Times;

/**
 * When one key was seen: spans of time, in order, as pairs of longs. A span is one event that
 * passed or, with {@code extend}, a chain of events. Room for more is filled with {@link
 * Times#FOREVER}. They hold no window, so the window may change.
 */
public final class Sightings {
  private static final int SPAN_BYTES = 2 * Long.BYTES;

  private final Slice bytes;

  public Sightings(Slice bytes) {
    this.bytes = bytes;
  }

  static Sightings of(long time) {
    var first = new Sightings(Slice.of(new byte[SPAN_BYTES]));
    first.set(0, time);
    first.set(1, time);
    return first;
  }

  public Slice bytes() {
    return bytes;
  }

  public long last() {
    return at(countThrough(Times.FOREVER - 1) - 1);
  }

  /**
   * Whether the time is within a window of any span. With {@code extend}, that span grows to hold
   * it.
   */
  boolean claim(long time, DedupRules rules) {
    int next = countThrough(time);
    if (next % 2 == 1) {
      return true;
    }
    int near;
    if (next > 0 && rules.areNear(at(next - 1), time)) {
      near = next - 1;
    } else if (next < capacity() && at(next) != Times.FOREVER && rules.areNear(time, at(next))) {
      near = next;
    } else {
      return false;
    }
    if (rules.extend()) {
      set(near, time);
    }
    return true;
  }

  /** Adds a span, in place if there is room once those that end by {@code outdated} are gone. */
  Sightings with(long time, long outdated) {
    int next = countThrough(time);
    int first = Math.min(next, countThrough(outdated) & ~1);
    int used = countThrough(Times.FOREVER - 1);
    int needed = used - first + 2;
    Sightings result =
        needed <= capacity() ? this : new Sightings(Slice.of(new byte[2 * bytes.length()]));
    if (first > 0 || needed > capacity()) {
      copy(first, next, result, 0);
    }
    copy(next, used, result, next - first + 2);
    result.set(next - first, time);
    result.set(next - first + 1, time);
    for (int i = needed; i < (needed <= capacity() ? used : result.capacity()); i++) {
      result.set(i, Times.FOREVER);
    }
    return result;
  }

  private void copy(int from, int to, Sightings target, int at) {
    bytes
        .part(from * Long.BYTES, to * Long.BYTES)
        .copyTo(target.bytes.array(), target.bytes.from() + at * Long.BYTES);
  }

  private int countThrough(long time) {
    return Timeline.countThrough(bytes.array(), bytes.from(), capacity(), time);
  }

  private int capacity() {
    return bytes.length() / Long.BYTES;
  }

  private long at(int index) {
    return Words.getLong(bytes.array(), bytes.from() + index * Long.BYTES);
  }

  private void set(int index, long time) {
    Words.putLong(bytes.array(), bytes.from() + index * Long.BYTES, time);
  }
}
