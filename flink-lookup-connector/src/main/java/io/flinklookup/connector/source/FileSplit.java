package io.flinklookup.connector.source;

import io.flinklookup.connector.serial.FilePartsSerializer;
import io.flinklookup.core.read.FilePart;
import java.io.IOException;
import java.util.List;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** What one subtask is given to read at a time: a part of a large file, or several small files. */
public record FileSplit(List<FilePart> parts) implements SourceSplit {
  @Override
  public String splitId() {
    return parts.get(0).file().path() + "@" + parts.get(0).from();
  }

  /** A split is stored as its parts. */
  static final class Serializer implements SimpleVersionedSerializer<FileSplit> {
    private final FilePartsSerializer parts = new FilePartsSerializer();

    @Override
    public int getVersion() {
      return parts.getVersion();
    }

    @Override
    public byte[] serialize(FileSplit split) throws IOException {
      return parts.serialize(split.parts());
    }

    @Override
    public FileSplit deserialize(int version, byte[] bytes) throws IOException {
      return new FileSplit(parts.deserialize(version, bytes));
    }
  }
}
