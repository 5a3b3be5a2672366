package io.flinklookup.connector.serial;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.hold.Held;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputView;

/** Events of a user's type wait in the form that its serializer gives them. */
public record HeldValues<T>(TypeSerializer<T> serializer) implements HeldForm<T> {
  @Override
  public void write(T event, int index, DataOutputView out) throws IOException {
    serializer.serialize(event, out);
  }

  @Override
  public long timestamp(T event, int index, long ofRecord) {
    return ofRecord;
  }

  @Override
  public void read(Held held, Batches<T> out) throws IOException {
    Slice bytes = held.event();
    out.accept(
        serializer.deserialize(
            new DataInputDeserializer(bytes.array(), bytes.from(), bytes.length())),
        held.timestamp());
  }

  @Override
  public void flush(Batches<T> out) {}
}
