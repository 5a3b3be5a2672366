package io.flinklookup.connector.batch;

/** Some events of a user's type, with the timestamps of their records. */
public final class ValueBatch<T> {
  private final Object[] events;
  private final long[] timestamps;
  private int size;

  ValueBatch(int capacity) {
    events = new Object[capacity];
    timestamps = new long[capacity];
  }

  public static <T> ValueBatch<T> of(T event, long timestamp) {
    var alone = new ValueBatch<T>(1);
    alone.add(event, timestamp);
    return alone;
  }

  public int size() {
    return size;
  }

  @SuppressWarnings("unchecked")
  public T event(int index) {
    return (T) events[index];
  }

  /** {@link io.flinklookup.core.hold.Held#NO_TIMESTAMP} if its record has none. */
  public long timestamp(int index) {
    return timestamps[index];
  }

  /** Returns whether it is now full. */
  boolean add(T event, long timestamp) {
    events[size] = event;
    timestamps[size++] = timestamp;
    return size == events.length;
  }
}
