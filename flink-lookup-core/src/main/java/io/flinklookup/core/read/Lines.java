package io.flinklookup.core.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.block.Unreadable;
import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.file.Origin;
import io.flinklookup.core.file.Position;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A window of whole lines that moves through a file. A line ends at LF, CRLF or CR. */
final class Lines {

  private static final int KEPT_OF_LONG_LINE = 1024;

  private final InputStream in;
  private final long to;
  private final ByteBuilder buffer = new ByteBuilder();
  private final Utf8Check utf8 = new Utf8Check();

  private Origin origin;
  private long offset;
  private long linesBefore;
  private boolean ended;

  /** Where each line starts, and then where the next one would. */
  private int[] starts = new int[256];

  private int count;
  private boolean allUtf8;

  /** The bytes dropped from the window's one line because it is over the limit. */
  private long cut;

  /** Reads from {@link #firstByte}, where the stream must stand. */
  Lines(InputStream in, FilePart part) throws IOException {
    this.in = in;
    this.to = part.to();
    this.offset = firstByte(part);
    this.origin = new Origin(part.file(), part.origin());
    if (part.origin() == FilePart.UNALIGNED) {
      // The line that holds the byte before the part belongs to the previous part.
      consume(load() ? 1 : 0);
      origin = new Origin(part.file(), offset);
    }
    this.linesBefore = part.linesBefore();
  }

  /** The lines from the part's origin to its end. */
  static long countThrough(InputStream in, FilePart part) throws IOException {
    var lines = new Lines(in, part);
    while (lines.load()) {
      lines.consume(lines.count());
    }
    return lines.linesBefore;
  }

  static long firstByte(FilePart part) {
    return part.origin() == FilePart.UNALIGNED ? part.from() - 1 : part.from();
  }

  /** Fills the window; false if no line is left. */
  boolean load() throws IOException {
    for (int wanted = Block.FULL_BYTES; offset < to; wanted = buffer.size() * 2) {
      fill(wanted);
      if (count > 0 || ended) {
        break;
      }
      if (buffer.size() > BlockReader.MAX_RECORD_BYTES + 1) {
        cutLongLine();
        break;
      }
    }
    return count > 0;
  }

  /**
   * Widens the window, for a record of several lines; false at the end of the file or the limit.
   */
  boolean widen() throws IOException {
    if (ended
        || offset + starts[count] >= to
        || isTooLong(0)
        || buffer.size() > BlockReader.MAX_RECORD_BYTES + 1) {
      return false;
    }
    fill(buffer.size() * 2);
    return true;
  }

  /** Moves past the first lines of the window. The rest show again on {@link #load}. */
  void consume(int lines) {
    offset += starts[lines] + cut;
    linesBefore += lines;
    buffer.discard(starts[lines]);
    count = 0;
    cut = 0;
  }

  int count() {
    return count;
  }

  /** The lines from {@code first} up to {@code end}, with their line breaks. */
  Slice range(int first, int end) {
    return new Slice(buffer.array(), starts[first], starts[end]);
  }

  /** The lines from {@code first} up to {@code end}, without the last line break. */
  Slice text(int first, int end) {
    int last = starts[end];
    while (last > starts[first] && isBreak(buffer.array()[last - 1])) {
      last--;
    }
    return new Slice(buffer.array(), starts[first], last);
  }

  Position position(int line) {
    return new Position(origin, offset + starts[line], linesBefore + line + 1);
  }

  /** What is left once the consumed lines are gone. */
  FilePart rest() {
    return new FilePart(origin.file(), offset, to, origin.offset(), linesBefore);
  }

  /** The lines as a reject. Of a line over the limit, that is only its start. */
  Unreadable unreadable(int first, int end, String cause) {
    Slice text = text(first, end);
    return new Unreadable(
        position(first),
        cause,
        isTooLong(first) ? text.part(0, Math.min(text.length(), KEPT_OF_LONG_LINE)) : text);
  }

  /** Why the line is no text that can be read; null if it is. */
  @Nullable String fault(int line) {
    if (isTooLong(line)) {
      return BlockReader.TOO_LONG;
    }
    return allUtf8 ? null : utf8.fault(range(line, line + 1));
  }

  private boolean isTooLong(int line) {
    return cut > 0
        || (starts[line + 1] - starts[line] > BlockReader.MAX_RECORD_BYTES
            && text(line, line + 1).length() > BlockReader.MAX_RECORD_BYTES);
  }

  private void fill(int wanted) throws IOException {
    ended = ended || !buffer.fill(in, Math.min(wanted, BlockReader.MAX_RECORD_BYTES + 2));
    index();
  }

  /** Keeps the start of the line and its break, and drops what lies between as it streams by. */
  private void cutLongLine() throws IOException {
    byte[] head = buffer.slice().part(0, KEPT_OF_LONG_LINE).copy();
    long dropped = 0;
    while (count == 0) {
      // The last byte stays, as it may be the first half of CRLF.
      dropped += buffer.size() - 1;
      buffer.discard(buffer.size() - 1);
      fill(Block.FULL_BYTES);
    }
    byte[] tail = buffer.slice().copy();
    buffer.clear();
    buffer.write(head);
    buffer.write(tail);
    starts[1] += head.length;
    count = 1;
    cut = dropped - head.length;
  }

  private void index() {
    // A character for each byte: the JDK searches strings many bytes at a time, and arrays not at
    // all.
    String bytes = new String(buffer.array(), 0, buffer.size(), ISO_8859_1);
    int size = bytes.length();
    int lf = -1;
    int cr = -1;
    count = 0;
    for (int at = 0; at < size && offset + at < to; ) {
      lf = lf < at ? find(bytes, '\n', at) : lf;
      cr = cr < at ? find(bytes, '\r', at) : cr;
      int end = cr + 1 == lf ? lf : Math.min(cr, lf);
      if (end == size && !ended) {
        break;
      }
      at = Math.min(end + 1, size);
      if (count + 1 == starts.length) {
        starts = Arrays.copyOf(starts, starts.length * 2);
      }
      starts[++count] = at;
    }
    allUtf8 = utf8.fault(range(0, count)) == null;
  }

  private static int find(String bytes, char wanted, int from) {
    int found = bytes.indexOf(wanted, from);
    return found < 0 ? bytes.length() : found;
  }

  private static boolean isBreak(byte b) {
    return b == '\n' || b == '\r';
  }
}
