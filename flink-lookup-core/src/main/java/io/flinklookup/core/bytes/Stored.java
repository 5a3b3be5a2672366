package io.flinklookup.core.bytes;

import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Values that are stored in checkpoints as bytes, behind the number of their format. */
public final class Stored {
  private Stored() {}

  /** Writes a value. */
  public interface Writer {
    void writeTo(DataOutput out) throws IOException;
  }

  public static byte[] write(int version, Writer value) throws IOException {
    var bytes = new ByteBuilder();
    var out = new DataOutputStream(bytes);
    out.writeInt(version);
    value.writeTo(out);
    return bytes.slice().copy();
  }

  /** Pass the plural of {@code what} the bytes hold, for the refusal of another version. */
  public static DataInput read(int version, String what, byte[] bytes) throws IOException {
    var in = new DataInputStream(new ByteArrayInputStream(bytes));
    requireVersion(in.readInt(), version, what);
    return in;
  }

  public static void requireVersion(int found, int known, String what) throws IOException {
    if (found != known) {
      throw new IOException(
          "the stored %s have format version %d, and this release of flink-lookup reads version %d"
              .formatted(what, found, known));
    }
  }

  public static void writeBytes(Slice bytes, DataOutput out) throws IOException {
    out.writeInt(bytes.length());
    out.write(bytes.array(), bytes.from(), bytes.length());
  }

  public static byte[] readBytes(DataInput in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }

  public static void writeLongs(Collection<Long> values, DataOutput out) throws IOException {
    out.writeInt(values.size());
    for (long value : values) {
      out.writeLong(value);
    }
  }

  public static NavigableSet<Long> readLongs(DataInput in) throws IOException {
    NavigableSet<Long> values = new TreeSet<>();
    for (int left = in.readInt(); left > 0; left--) {
      values.add(in.readLong());
    }
    return values;
  }

  public static void writeTexts(List<String> texts, DataOutput out) throws IOException {
    out.writeInt(texts.size());
    for (String text : texts) {
      writeBytes(Slice.of(text), out);
    }
  }

  public static List<String> readTexts(DataInput in) throws IOException {
    List<String> texts = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      texts.add(Slice.of(readBytes(in)).toString());
    }
    return texts;
  }
}
