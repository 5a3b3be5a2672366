package io.flinklookup.connector.dedup;

import io.flinklookup.connector.batch.GatheringOperator;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.dedup.DedupRules;
import io.flinklookup.core.dedup.Memory;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Reads each event's key and time, and packs it into the {@link Parcel} of its shard.
 *
 * @param <I> a record of the stream
 * @param <B> a batch of events
 */
@SuppressWarnings("NullAway.Init") // The transient fields are set in open.
final class PackOperator<I, B> extends GatheringOperator<byte[]>
    implements OneInputStreamOperator<I, byte[]> {
  private static final long serialVersionUID = 1L;
  private static final int MOST_BYTES = 1 << 18;
  private static final long LINGER_MILLIS = 5;

  private final DedupParts<I, B> parts;
  private final List<Integer> shardNames;
  private transient List<Parcel> parcels;
  private transient List<Parcel> filled;
  private transient DataOutputSerializer event;
  private transient long bytes;

  PackOperator(DedupParts<I, B> parts, List<Integer> shardNames) {
    this.parts = parts;
    this.shardNames = shardNames;
  }

  @Override
  public void open() {
    parcels = shardNames.stream().map(Parcel::new).toList();
    filled = new ArrayList<>();
    event = new DataOutputSerializer(128);
  }

  @Override
  public void processElement(StreamRecord<I> record) throws IOException {
    B events = parts.form().alone(record.getValue(), timestampOf(record));
    for (int i = 0; i < parts.events().size(events); i++) {
      pack(events, i);
    }
    if (bytes >= MOST_BYTES) {
      flush();
    } else {
      flushWithin(LINGER_MILLIS);
    }
  }

  private void pack(B events, int index) throws IOException {
    Key key = Key.EMPTY;
    long time;
    try {
      key = parts.events().key(events, index);
      time =
          parts.rules().clock() == DedupRules.Clock.PROCESSING
              ? 0
              : parts.events().time(events, index);
    } catch (BadValueException reportedByTheStep) {
      time = Times.NONE;
    }
    event.clear();
    parts.form().write(events, index, event);
    Parcel parcel = parcels.get(Memory.shardOf(key, parcels.size()));
    if (parcel.isEmpty()) {
      filled.add(parcel);
    }
    parcel.add(
        time,
        parts.form().timestamp(events, index),
        key,
        parts.events().position(events, index),
        new Slice(event.getSharedBuffer(), 0, event.length()));
    bytes += event.length();
  }

  @Override
  protected void flush() {
    filled.forEach(parcel -> output.collect(new StreamRecord<>(parcel.take())));
    filled.clear();
    bytes = 0;
  }
}
