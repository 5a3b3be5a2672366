package io.flinklookup.connector.serial;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.file.DataFile;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Values that several forms hold. */
public final class Wire {
  private Wire() {}

  static void writeBytes(Slice bytes, DataOutput out) throws IOException {
    out.writeInt(bytes.length());
    out.write(bytes.array(), bytes.from(), bytes.length());
  }

  static Slice readBytes(DataInput in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return Slice.of(bytes);
  }

  static void writeFile(DataFile file, DataOutput out) throws IOException {
    out.writeUTF(file.path());
    out.writeUTF(file.name());
    out.writeLong(file.size());
  }

  static DataFile readFile(DataInput in) throws IOException {
    return new DataFile(in.readUTF(), in.readUTF(), in.readLong());
  }

  public static void requireVersion(int found, int known, String what) throws IOException {
    if (found != known) {
      throw new IOException(
          "the stored %s have format version %d, and this release of flink-lookup reads version %d"
              .formatted(what, found, known));
    }
  }
}
