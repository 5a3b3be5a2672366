package io.flinklookup.core.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.problem.InputException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Objects;
import org.apache.commons.io.IOUtils;

/** Looks into a file that may still be being written, to find out how much of it is whole. */
public record GrowingFile(Storage storage, DataFile file, ReadOptions options) {
  private static final int SAMPLE_BYTES = 4096;

  /** A quote opens a cell only at its start, or as the second of two. */
  private static final String BEFORE_A_QUOTE = "\n\r,;\t|\"";

  /** Whether its lines can be read while more are written. */
  public boolean isPlainLines() {
    return options.isStoredAsRead(file) && (isOf(Format.JSONL) || isOf(Format.CSV));
  }

  public boolean hasFormat() {
    return Arrays.stream(Format.values()).anyMatch(this::isOf);
  }

  public FileMarks marks() {
    return new FileMarks(storage, file, options);
  }

  public boolean isOf(Format format) {
    try {
      return options.formatOf(file) == format;
    } catch (InputException reportedByTheReader) {
      return false;
    }
  }

  /** The number of lines up to the end of a part that starts at a line. */
  public long linesThrough(FilePart part) throws IOException {
    try (var text = new FileText(storage, file, options, part.from())) {
      return Lines.countThrough(text.stream(), part);
    }
  }

  /** The end of the last whole line between two offsets; {@code from} if there is none. */
  public long lastLineEnd(long from, long to) throws IOException {
    for (long end = to; end > from; end -= SAMPLE_BYTES) {
      long start = Math.max(from, end - SAMPLE_BYTES);
      int found = new String(bytes(start, end), ISO_8859_1).lastIndexOf('\n');
      if (found >= 0) {
        return start + found + 1;
      }
    }
    return from;
  }

  /** As {@link #lastLineEnd}, for CSV, in which a quoted cell may hold line breaks. */
  public long lastRowEnd(long from, long to) throws IOException {
    long end = from;
    boolean quoted = false;
    int previous = '\n';
    String beforeAQuote = BEFORE_A_QUOTE + Objects.toString(options.delimiter(), "");
    try (InputStream in = new BufferedInputStream(storage.open(file.path(), from))) {
      for (long at = from; at < to; at++) {
        int next = in.read();
        if (next == '"') {
          quoted = !quoted && beforeAQuote.indexOf(previous) >= 0;
        } else if (next == '\n' && !quoted) {
          end = at + 1;
        }
        previous = next;
      }
    }
    return end;
  }

  /** Whether all lines from this offset on are records. */
  public boolean isReadableFrom(long from) {
    var block = new Block();
    try (var reader =
        new BlockReader(storage, new FilePart(file, from, file.size(), from, 0), options)) {
      while (reader.read(block)) {
        if (!block.unreadable().isEmpty()) {
          return false;
        }
      }
      return true;
    } catch (InputException e) {
      return false;
    }
  }

  /**
   * The length of its text, as a {@link FilePart} counts. It throws if a packed file is cut short.
   */
  public long textLength() throws IOException {
    try (var text = new FileText(storage, file, options, 0)) {
      return IOUtils.consume(text.stream());
    }
  }

  private byte[] bytes(long from, long to) throws IOException {
    try (InputStream in = storage.open(file.path(), from)) {
      return in.readNBytes((int) (to - from));
    }
  }
}
