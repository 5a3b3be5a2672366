package io.flinklookup.core.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.problem.InputException;
import java.io.IOException;
import java.io.InputStream;

/**
 * Finds out whether a CSV file can be cut at any line, which a line break in a quoted cell forbids.
 */
final class CsvLineBreaks {
  private static final int CHUNK_BYTES = 1 << 18;

  private final char delimiter;
  private boolean quoted;
  private char previous = '\n';

  private CsvLineBreaks(char delimiter) {
    this.delimiter = delimiter;
  }

  /** Reads all rows. A quote in an odd place makes the answer false, so true is never a guess. */
  static boolean allEndRows(Storage storage, CsvHeader header) {
    DataFile file = header.rows().file();
    var check = new CsvLineBreaks(header.delimiter());
    byte[] chunk = new byte[CHUNK_BYTES];
    try (InputStream in = storage.open(file.path(), header.rows().from())) {
      for (int length; (length = in.read(chunk)) > 0; ) {
        if (!check.passes(new String(chunk, 0, length, ISO_8859_1))) {
          return false;
        }
      }
      return true;
    } catch (IOException e) {
      throw InputException.at(file.name(), e);
    }
  }

  private boolean passes(String bytes) {
    int at = 0;
    while (at < bytes.length()) {
      if (quoted) {
        char next = bytes.charAt(at++);
        if (next == '\n' || next == '\r') {
          return false;
        }
        quoted = next != '"';
        continue;
      }
      int quote = bytes.indexOf('"', at);
      if (quote < 0) {
        break;
      }
      char before = quote == 0 ? previous : bytes.charAt(quote - 1);
      if (before != delimiter && before != '"' && before != '\n' && before != '\r') {
        return false;
      }
      quoted = true;
      at = quote + 1;
    }
    previous = bytes.charAt(bytes.length() - 1);
    return true;
  }
}
