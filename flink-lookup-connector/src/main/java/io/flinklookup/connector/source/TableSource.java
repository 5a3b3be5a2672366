package io.flinklookup.connector.source;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.live.TableReader;
import java.io.IOException;
import java.io.Serializable;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.api.java.typeutils.ResultTypeQueryable;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.jspecify.annotations.Nullable;

/** Runs a {@link TableReader} in one subtask, and emits its encoded messages. */
public record TableSource(TableReader.Factory readers, String step, String shape, @Nullable End end)
    implements LoneSource<byte[], TableSource.Bookmark>, ResultTypeQueryable<byte[]> {
  /**
   * When a bounded job stops following the table, once its first load is over.
   *
   * @param through it stops when it is complete through this time
   * @param deadline or at this time of the clock, in milliseconds
   */
  public record End(long through, long deadline) implements Serializable {}

  /**
   * The reader's position.
   *
   * @param shape says what the rows that were sent so far were made from, and how
   */
  public record Bookmark(String shape, Slice position) implements SourceSplit {
    @Override
    public String splitId() {
      return "table";
    }
  }

  @Override
  public Boundedness getBoundedness() {
    return end == null ? Boundedness.CONTINUOUS_UNBOUNDED : Boundedness.BOUNDED;
  }

  @Override
  public SourceReader<byte[], Bookmark> createReader(SourceReaderContext context) {
    return new TableSourceReader(this);
  }

  @Override
  public SimpleVersionedSerializer<Bookmark> getSplitSerializer() {
    return new BookmarkSerializer();
  }

  @Override
  public TypeInformation<byte[]> getProducedType() {
    return PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO;
  }

  private static final class BookmarkSerializer implements SimpleVersionedSerializer<Bookmark> {
    @Override
    public int getVersion() {
      return 1;
    }

    @Override
    public byte[] serialize(Bookmark bookmark) throws IOException {
      var out = new DataOutputSerializer(256);
      out.writeUTF(bookmark.shape());
      Stored.writeBytes(bookmark.position(), out);
      return out.getCopyOfBuffer();
    }

    @Override
    public Bookmark deserialize(int version, byte[] bytes) throws IOException {
      Stored.requireVersion(version, getVersion(), "table positions");
      var in = new DataInputDeserializer(bytes);
      return new Bookmark(in.readUTF(), Slice.of(Stored.readBytes(in)));
    }
  }
}
