package io.flinklookup.core.loaded;

import com.dynatrace.hash4j.hashing.Hashing;
import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.row.FieldNames;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.time.Times;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;

/**
 * A {@link WholeTable} as a file, of which any shard can be read alone.
 *
 * <pre>
 * file     format version (int), the head's length (int) and hash (long), head, shards
 * head     outline, field names, and each shard's length (int) and hash (long)
 * </pre>
 */
public final class IndexFile {
  /** Raise it whenever the layout changes, or the rows that a definition gives. */
  private static final int VERSION = 1;

  private static final int PREFIX_BYTES = 2 * Integer.BYTES + Long.BYTES;

  private IndexFile() {}

  private record Part(long offset, int length, long hash) {
    byte[] read(Storage storage, String path) {
      try (InputStream in = storage.open(path, offset)) {
        byte[] bytes = IOUtils.readFully(in, length);
        if (hashOf(bytes) != hash) {
          throw new IOException("its checksum differs");
        }
        return bytes;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  public static void write(WholeTable table, OutputStream file) throws IOException {
    var head = new ByteBuilder();
    var out = new DataOutputStream(head);
    table.outline().write(out);
    Stored.writeTexts(table.names().names(), out);
    out.writeBoolean(table.names().fromHeaders());
    for (int i = 0; i < LoadedTable.SHARDS; i++) {
      out.writeInt(table.shard(i).bytes().length);
      out.writeLong(hashOf(table.shard(i).bytes()));
    }
    byte[] headBytes = head.slice().copy();
    file.write(
        ByteBuffer.allocate(PREFIX_BYTES)
            .putInt(VERSION)
            .putInt(headBytes.length)
            .putLong(hashOf(headBytes))
            .array());
    file.write(headBytes);
    for (int i = 0; i < LoadedTable.SHARDS; i++) {
      file.write(table.shard(i).bytes());
    }
  }

  /**
   * This, and the table's selections, throw {@link UncheckedIOException} if the file is gone,
   * damaged, or of another version.
   */
  public static WholeTable open(Storage storage, String path, TableDefinition definition) {
    try (var prefix = new DataInputStream(storage.open(path, 0))) {
      Stored.requireVersion(prefix.readInt(), VERSION, "indexes");
      var head = new Part(PREFIX_BYTES, prefix.readInt(), prefix.readLong());
      Storage.Entry file = storage.find(path);
      if (file == null || Integer.toUnsignedLong(head.length()) > file.size()) {
        throw new EOFException();
      }
      var in = new DataInputStream(new ByteArrayInputStream(head.read(storage, path)));
      Outline outline = Outline.read(in);
      var names = new FieldNames(Stored.readTexts(in), in.readBoolean());
      List<Part> parts = new ArrayList<>();
      for (Part last = head; parts.size() < LoadedTable.SHARDS; parts.add(last)) {
        last = new Part(last.offset() + last.length(), in.readInt(), in.readLong());
      }
      return new WholeTable(
          definition,
          outline,
          names,
          number -> new Shard(parts.get(number).read(storage, path)),
          Times.NONE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static long hashOf(byte[] bytes) {
    return Hashing.komihash5_0().hashBytesToLong(bytes);
  }
}
