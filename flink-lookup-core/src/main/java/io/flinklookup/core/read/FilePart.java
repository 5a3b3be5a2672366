package io.flinklookup.core.read;

import io.flinklookup.core.file.DataFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * The records of a file that start in a range of bytes: a share of the file, or what a reader has
 * yet to read. Offsets count the file's text in UTF-8, after any unpacking.
 *
 * @param origin the byte from which lines are counted, or {@link #UNALIGNED}
 * @param linesBefore the lines between the origin and {@code from}
 */
public record FilePart(DataFile file, long from, long to, long origin, long linesBefore)
    implements Serializable {
  /** The origin of a part that may start in the middle of a line. */
  public static final long UNALIGNED = -1;

  public static FilePart whole(DataFile file) {
    return new FilePart(file, 0, Long.MAX_VALUE, 0, 0);
  }

  /**
   * Cuts a file that {@linkplain ReadOptions#canSplit can be split} into parts of about this size.
   */
  public static List<FilePart> split(DataFile file, long bytes) {
    List<FilePart> parts = new ArrayList<>();
    long count = Math.max(1, file.size() / bytes);
    for (long i = 0; i < count; i++) {
      long to = i == count - 1 ? Long.MAX_VALUE : (i + 1) * bytes;
      parts.add(new FilePart(file, i * bytes, to, i == 0 ? 0 : UNALIGNED, 0));
    }
    return parts;
  }

  FilePart upTo(long end) {
    return new FilePart(file, from, end, origin, linesBefore);
  }
}
