package io.flinklookup.connector.sink;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.write.BlockEncoder;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.net.URI;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.streaming.api.functions.sink.filesystem.BucketAssigner;
import org.apache.flink.streaming.api.functions.sink.filesystem.OutputFileConfig;
import org.apache.flink.streaming.api.functions.sink.filesystem.bucketassigners.SimpleVersionedStringSerializer;

/** Flink's exactly-once file sink, with a writer that makes few, large writes. */
public final class PartFiles {
  private static final int BUFFER_BYTES = 1 << 18;

  private PartFiles() {}

  /**
   * It names the folder. It is no {@code InputException}, since a continuous job is to try again.
   */
  public static final class WriteFailure extends IOException {
    private static final long serialVersionUID = 1L;

    WriteFailure(String message) {
      super(message);
    }
  }

  /** Appends the text of an element. */
  private interface Encoding<T> extends Serializable {
    void encode(T element, ByteBuilder out);
  }

  public static FileSink<Block> ofEvents(String folder, BlockEncoder encoder) {
    var header = new ByteBuilder();
    encoder.begin(header);
    return sink(folder, encoder.extension(), header.slice().copy(), encoder::encode);
  }

  /** Each element is a line of JSON. */
  public static FileSink<byte[]> ofNotices(String folder) {
    return sink(
        folder,
        ".jsonl",
        new byte[0],
        (line, out) -> {
          out.write(line);
          out.write('\n');
        });
  }

  private static <T> FileSink<T> sink(
      String folder, String extension, byte[] header, Encoding<T> encoding) {
    BulkWriter.Factory<T> writers =
        file -> new Writer<>(folder.replaceFirst("/_staging-[^/]*$", ""), file, header, encoding);
    URI place = new Path(folder).toUri();
    return FileSink.forBulkFormat(new Path(place.getScheme(), place.getAuthority(), "/"), writers)
        .withBucketAssigner(new WholeFolder<>(place.getPath()))
        .withOutputFileConfig(OutputFileConfig.builder().withPartSuffix(extension).build())
        .build();
  }

  /**
   * A restored bucket keeps its old path. Named by the whole way from the root, it is not used
   * again once the job writes elsewhere.
   */
  private record WholeFolder<T>(String path) implements BucketAssigner<T, String> {
    @Override
    public String getBucketId(T element, BucketAssigner.Context context) {
      return path;
    }

    @Override
    public SimpleVersionedSerializer<String> getSerializer() {
      return SimpleVersionedStringSerializer.INSTANCE;
    }
  }

  private static final class Writer<T> implements BulkWriter<T> {
    private final String folder;
    private final OutputStream file;
    private final Encoding<T> encoding;
    private final ByteBuilder buffer = new ByteBuilder();

    Writer(String folder, OutputStream file, byte[] header, Encoding<T> encoding) {
      this.folder = folder;
      this.file = file;
      this.encoding = encoding;
      buffer.write(header);
    }

    @Override
    public void addElement(T element) throws IOException {
      encoding.encode(element, buffer);
      if (buffer.size() >= BUFFER_BYTES) {
        flush();
      }
    }

    @Override
    public void flush() throws IOException {
      try {
        file.write(buffer.array(), 0, buffer.size());
      } catch (IOException e) {
        throw new WriteFailure(folder + ": could not be written to: " + e.getMessage());
      }
      buffer.clear();
    }

    @Override
    public void finish() throws IOException {
      flush();
    }
  }
}
