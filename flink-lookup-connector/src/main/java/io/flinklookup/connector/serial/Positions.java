package io.flinklookup.connector.serial;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Origin;
import io.flinklookup.core.file.Position;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.jspecify.annotations.Nullable;

/**
 * Writes or reads a run of positions. Neighbours mostly share their origin, which is coded once.
 */
public final class Positions {
  private static final byte[] AS_BEFORE = new byte[0];

  private @Nullable Origin origin;
  private byte[] coded = AS_BEFORE;

  /** For a reader that has read the position before it. */
  void writeNext(Position position, DataOutput out) throws IOException {
    write(position, position.origin().equals(origin) ? AS_BEFORE : code(position.origin()), out);
  }

  /** For any reader. */
  public void writeAlone(Position position, DataOutput out) throws IOException {
    write(position, position.origin().equals(origin) ? coded : code(position.origin()), out);
  }

  public Position read(DataInput in) throws IOException {
    byte[] found = Stored.readBytes(in);
    if (found.length > 0 && !Arrays.equals(found, coded)) {
      var fields = new DataInputDeserializer(found);
      origin = new Origin(DataFile.read(fields), fields.readLong());
      coded = found;
    }
    return new Position(requireNonNull(origin), in.readLong(), in.readLong(), in.readLong());
  }

  private byte[] code(Origin next) throws IOException {
    var out = new DataOutputSerializer(128);
    next.file().write(out);
    out.writeLong(next.offset());
    origin = next;
    coded = out.getCopyOfBuffer();
    return coded;
  }

  private static void write(Position position, byte[] origin, DataOutput out) throws IOException {
    Stored.writeBytes(Slice.of(origin), out);
    out.writeLong(position.offset());
    out.writeLong(position.line());
    out.writeLong(position.stamp());
  }
}
