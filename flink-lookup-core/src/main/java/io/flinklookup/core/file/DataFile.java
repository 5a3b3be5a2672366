package io.flinklookup.core.file;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.Locale;

/**
 * One file of events or rows, as it was listed; or a partition of a topic, which has no path.
 *
 * @param path where it is
 * @param name what messages call it: its path as the job wrote it
 * @param modified its modification time, in milliseconds
 * @param changed as {@link Storage.Entry#changed}
 * @param mark for a watched file, a hash by which its first {@code size} bytes are known again;
 *     else 0
 */
public record DataFile(String path, String name, long size, long modified, long changed, long mark)
    implements Serializable {
  public DataFile(String path, String name, long size, long modified, long changed) {
    this(path, name, size, modified, changed, 0);
  }

  public static DataFile of(String path, String name, Storage.Entry entry) {
    return new DataFile(path, name, entry.size(), entry.modified(), entry.changed());
  }

  public static DataFile partition(String topic, int partition) {
    return new DataFile("", topic + "[" + partition + "]", 0, 0, 0);
  }

  public static DataFile read(DataInput in) throws IOException {
    return new DataFile(
        in.readUTF(), in.readUTF(), in.readLong(), in.readLong(), in.readLong(), in.readLong());
  }

  public void write(DataOutput out) throws IOException {
    out.writeUTF(path);
    out.writeUTF(name);
    out.writeLong(size);
    out.writeLong(modified);
    out.writeLong(changed);
    out.writeLong(mark);
  }

  /** What stands before the number of a line, or of a partition's offset. */
  public String placePrefix() {
    return name + (path.isEmpty() ? "@" : ":");
  }

  public boolean isGzip() {
    return name.toLowerCase(Locale.ROOT).endsWith(".gz");
  }

  public DataFile named(String otherName) {
    return new DataFile(path, otherName, size, modified, changed, mark);
  }

  public DataFile at(String otherPath) {
    return new DataFile(otherPath, name, size, modified, changed, mark);
  }

  /** Whether the file is still as it was listed. */
  public boolean isUnchanged(Storage storage) throws IOException {
    Storage.Entry now = storage.find(path);
    return now != null && equals(of(path, name, now));
  }
}
