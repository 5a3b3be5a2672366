package io.flinklookup.connector.source;

import io.flinklookup.connector.serial.FilePartsSerializer;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.read.FilePart;
import java.io.IOException;
import java.util.List;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/**
 * What the input's enumerator has not handed out.
 *
 * @param watched the position of its {@link io.flinklookup.core.watch.WatchedEvents}; empty if
 *     there is none yet
 */
public record Unread(List<FilePart> parts, Slice watched) {
  /** Its stored form. */
  static final class Serializer implements SimpleVersionedSerializer<Unread> {
    private final FilePartsSerializer parts = new FilePartsSerializer();

    @Override
    public int getVersion() {
      return parts.getVersion();
    }

    @Override
    public byte[] serialize(Unread unread) throws IOException {
      var out = new DataOutputSerializer(256);
      Stored.writeBytes(Slice.of(parts.serialize(unread.parts())), out);
      Stored.writeBytes(unread.watched(), out);
      return out.getCopyOfBuffer();
    }

    @Override
    public Unread deserialize(int version, byte[] bytes) throws IOException {
      var in = new DataInputDeserializer(bytes);
      return new Unread(
          parts.deserialize(version, Stored.readBytes(in)), Slice.of(Stored.readBytes(in)));
    }
  }
}
