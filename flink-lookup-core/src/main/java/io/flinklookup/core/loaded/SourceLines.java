package io.flinklookup.core.loaded;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.table.VersionHeader;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Numbers the lines of a table's files as one sequence, so that a row's source is one small number.
 */
final class SourceLines implements VersionHeader.Rows<Row> {
  /** Each file, under the number of lines before it. */
  private final NavigableMap<Long, String> files = new TreeMap<>();

  private long before;
  private long last;

  static SourceLines read(DataInput in) throws IOException {
    var sources = new SourceLines();
    for (int left = in.readInt(); left > 0; left--) {
      sources.files.put(in.readLong(), in.readUTF());
    }
    return sources;
  }

  void write(DataOutput out) throws IOException {
    out.writeInt(files.size());
    for (Map.Entry<Long, String> file : files.entrySet()) {
      out.writeLong(file.getKey());
      out.writeUTF(file.getValue());
    }
  }

  void startFile(DataFile file) {
    before = last;
    files.put(before, file.name());
  }

  /** The number of a line of the file that was started last. */
  long number(long line) {
    last = before + line;
    return last;
  }

  @Override
  public Row at(byte[] bytes, int body, long number) {
    return new Row(bytes, body, number, this);
  }

  String describe(long number) {
    Map.Entry<Long, String> file = requireNonNull(files.lowerEntry(number));
    return file.getValue() + ":" + (number - file.getKey());
  }

  @Override
  public String toString() {
    return files.toString();
  }
}
