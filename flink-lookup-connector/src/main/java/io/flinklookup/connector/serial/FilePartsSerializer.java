package io.flinklookup.connector.serial;

import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.read.FilePart;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/** The parts of files that are still to be read. */
public final class FilePartsSerializer implements SimpleVersionedSerializer<List<FilePart>> {
  @Override
  public int getVersion() {
    return 1;
  }

  @Override
  public byte[] serialize(List<FilePart> parts) throws IOException {
    var out = new DataOutputSerializer(256);
    out.writeInt(parts.size());
    for (FilePart part : parts) {
      part.file().write(out);
      out.writeLong(part.from());
      out.writeLong(part.to());
      out.writeLong(part.origin());
      out.writeLong(part.linesBefore());
    }
    return out.getCopyOfBuffer();
  }

  @Override
  public List<FilePart> deserialize(int version, byte[] bytes) throws IOException {
    Stored.requireVersion(version, getVersion(), "file positions");
    var in = new DataInputDeserializer(bytes);
    List<FilePart> parts = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      parts.add(
          new FilePart(
              DataFile.read(in), in.readLong(), in.readLong(), in.readLong(), in.readLong()));
    }
    return parts;
  }
}
