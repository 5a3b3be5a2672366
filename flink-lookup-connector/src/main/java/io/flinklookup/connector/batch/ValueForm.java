package io.flinklookup.connector.batch;

import io.flinklookup.core.bytes.Slice;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** Events of a user's type. They are gathered so that their lookups' cache misses overlap. */
public final class ValueForm<T> implements EventForm<T, ValueBatch<T>> {
  private static final long serialVersionUID = 1L;
  private static final int BATCH_EVENTS = 128;

  private final TypeSerializer<T> serializer;
  private final DataInputDeserializer in = new DataInputDeserializer();
  private transient @Nullable ValueBatch<T> batch;

  public ValueForm(TypeSerializer<T> serializer) {
    this.serializer = serializer;
  }

  @Override
  public TypeSerializer<T> serializer() {
    return serializer;
  }

  @Override
  public boolean add(T event, long timestamp, boolean borrowed, Consumer<ValueBatch<T>> out) {
    // A new one each time: storing into an old array costs the garbage collector more.
    ValueBatch<T> open = batch == null ? new ValueBatch<>(BATCH_EVENTS) : batch;
    batch = open;
    if (open.add(borrowed ? serializer.copy(event) : event, timestamp)) {
      flush(out);
    }
    return batch != null;
  }

  @Override
  public void read(Slice event, long timestamp, Consumer<ValueBatch<T>> out) throws IOException {
    in.setBuffer(event.array(), event.from(), event.length());
    add(serializer.deserialize(in), timestamp, false, out);
  }

  @Override
  public void flush(Consumer<ValueBatch<T>> out) {
    ValueBatch<T> full = batch;
    batch = null;
    if (full != null) {
      out.accept(full);
    }
  }

  @Override
  public ValueBatch<T> alone(T event, long timestamp) {
    return ValueBatch.of(event, timestamp);
  }

  @Override
  public ValueForm<T> duplicate() {
    return new ValueForm<>(serializer.duplicate());
  }

  @Override
  public void write(ValueBatch<T> events, int index, DataOutputView out) throws IOException {
    serializer.serialize(events.event(index), out);
  }

  @Override
  public long timestamp(ValueBatch<T> events, int index) {
    return events.timestamp(index);
  }
}
