package io.flinklookup.core.file;

/**
 * Where a record stands in its source. Positions are ordered by file name and then by byte offset,
 * however the file was split.
 *
 * @param line counted from the origin, starting at 1; in a partition, the offset
 * @param stamp the time that the record was given from outside, in milliseconds
 */
public record Position(Origin origin, long offset, long line, long stamp)
    implements Comparable<Position> {
  /** A place in a file, stamped with the file's modification time. */
  public Position(Origin origin, long offset, long line) {
    this(origin, offset, line, origin.file().modified());
  }

  /** The place as {@code file:line}, for a reader that began at the start of the file. */
  public String inWholeFile() {
    return origin.file().placePrefix() + line;
  }

  @Override
  public int compareTo(Position other) {
    int byFile = origin.file().name().compareTo(other.origin.file().name());
    return byFile != 0 ? byFile : Long.compare(offset, other.offset);
  }
}
