package io.flinklookup.core.watch;

import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.read.FilePart;
import io.flinklookup.core.read.Format;
import io.flinklookup.core.read.GrowingFile;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.zip.ZipException;

/** How much of one event file has been handed out. */
final class Tail {
  /** Writers that buffer leave half a line for a long time. After this it is read as it is. */
  private static final long UNFINISHED_MILLIS = TimeUnit.MINUTES.toMillis(10);

  private static final long PART_BYTES = 32 << 20;

  private DataFile file;
  private long storedBytes;

  /** As {@link GrowingFile#mark}, of the stored bytes. */
  private long mark;

  private boolean grew;
  private boolean polled;

  /** The last part that was handed out. Its lines are counted only if another follows. */
  private FilePart last;

  Tail(DataFile file) {
    this.file = file;
    this.last = new FilePart(file, 0, 0, 0, 0);
  }

  static Tail read(DataInput in) throws IOException {
    var tail = new Tail(DataFile.read(in));
    tail.storedBytes = in.readLong();
    tail.mark = in.readLong();
    tail.grew = in.readBoolean();
    tail.last = new FilePart(tail.file, in.readLong(), in.readLong(), 0, in.readLong());
    return tail;
  }

  void write(DataOutput out) throws IOException {
    file.write(out);
    out.writeLong(storedBytes);
    out.writeLong(mark);
    out.writeBoolean(grew);
    out.writeLong(last.from());
    out.writeLong(last.to());
    out.writeLong(last.linesBefore());
  }

  boolean hasBegun() {
    return storedBytes > 0;
  }

  DataFile file() {
    return file;
  }

  void movedTo(DataFile other) {
    file = file.at(other.path()).named(other.name());
  }

  boolean hasTakenAll(DataFile listed) {
    return listed.equals(file) && storedBytes == file.size();
  }

  /** Whether that file starts with what has been handed out of this one. */
  boolean goesOnIn(GrowingFile other) throws IOException {
    return other.file().named(file.name()).equals(file)
        || (other.file().size() >= storedBytes
            && (last.to() < Long.MAX_VALUE || other.file().size() == storedBytes)
            && other.marks().mark(storedBytes) == mark);
  }

  /**
   * What can now be read of the file.
   *
   * @param old whether it is known to have settled, though no earlier poll has seen it
   * @param originals those of which a new, packed file may be a copy
   */
  List<FilePart> take(GrowingFile growing, boolean old, long now, Supplier<List<Tail>> originals)
      throws IOException {
    if (hasBegun() && !goesOnIn(growing)) {
      // It was replaced after the listing, and the next one will tell how.
      return List.of();
    }
    DataFile before = polled ? file : null;
    file = growing.file();
    polled = true;
    if (hasTakenAll(file)) {
      return List.of();
    }
    boolean settled = old || file.equals(before);
    boolean abandoned = settled && now - file.modified() > UNFINISHED_MILLIS;
    long grownFrom = before != null && before.size() < file.size() ? before.size() : 0;
    grew |= grownFrom > 0;
    if (!growing.isPlainLines()) {
      long length = settled ? textLength(growing, abandoned) : -1;
      if (length >= 0 && length < Long.MAX_VALUE && !hasBegun() && file.isGzip()) {
        skipWhatWasRead(growing, length, originals.get());
      }
      return length < 0 ? List.of() : advance(growing, file.size(), length);
    }
    long limit = settled ? file.size() : grownFrom;
    long end =
        grew && growing.isOf(Format.CSV)
            ? growing.lastRowEnd(storedBytes, limit)
            : growing.lastLineEnd(storedBytes, limit);
    if (abandoned || (settled && end < file.size() && isWholeLine(growing, end))) {
      end = file.size();
    }
    return end == storedBytes ? List.of() : advance(growing, end, end);
  }

  private void skipWhatWasRead(GrowingFile packed, long length, List<Tail> originals)
      throws IOException {
    for (Tail original : originals) {
      if (original.hasBegun()
          && original.storedBytes <= length
          && packed.marks().markOfText(original.storedBytes) == original.mark) {
        last = original.last;
        return;
      }
    }
  }

  /**
   * A CSV row that is cut in its last cell looks whole, so that of a log waits for its line break.
   */
  private boolean isWholeLine(GrowingFile growing, long from) {
    return !(grew && growing.isOf(Format.CSV)) && growing.isReadableFrom(from);
  }

  /**
   * Negative while the file may yet be finished. The reader reports what is wrong with any other.
   */
  private static long textLength(GrowingFile growing, boolean abandoned) throws IOException {
    try {
      return growing.textLength();
    } catch (EOFException e) {
      return abandoned ? Long.MAX_VALUE : -1;
    } catch (ZipException | CharacterCodingException e) {
      return Long.MAX_VALUE;
    }
  }

  /** Long stretches of JSON Lines go out in pieces, for subtasks to share. */
  private List<FilePart> advance(GrowingFile growing, long stored, long text) throws IOException {
    List<FilePart> parts = new ArrayList<>();
    boolean divisible = growing.isPlainLines() && growing.isOf(Format.JSONL);
    long nextMark = growing.marks().mark(stored);
    var marked =
        new DataFile(file.path(), file.name(), stored, file.modified(), file.changed(), nextMark);
    FilePart part = last;
    while (part.to() < text) {
      long from = part.to();
      long to =
          divisible && text - from > PART_BYTES
              ? growing.lastLineEnd(from, from + PART_BYTES)
              : text;
      part =
          new FilePart(
              marked, from, to == from ? text : to, 0, from == 0 ? 0 : growing.linesThrough(part));
      parts.add(part);
    }
    mark = nextMark;
    storedBytes = stored;
    last = part;
    return parts;
  }
}
