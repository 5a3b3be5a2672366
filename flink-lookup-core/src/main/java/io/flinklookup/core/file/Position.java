package io.flinklookup.core.file;

/**
 * Where a record stands in its source. Positions are ordered by file name and then by byte offset,
 * however the file was split.
 *
 * @param line counted from the origin, starting at 1
 */
public record Position(Origin origin, long offset, long line) implements Comparable<Position> {
  /** The place as {@code file:line}, for a reader that began at the start of the file. */
  public String inWholeFile() {
    return origin.file().name() + ":" + line;
  }

  @Override
  public int compareTo(Position other) {
    int byFile = origin.file().name().compareTo(other.origin.file().name());
    return byFile != 0 ? byFile : Long.compare(offset, other.offset);
  }
}
