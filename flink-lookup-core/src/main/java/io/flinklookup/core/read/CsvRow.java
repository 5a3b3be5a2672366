package io.flinklookup.core.read;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import io.flinklookup.core.json.FlatObjectWriter;
import io.flinklookup.core.json.JsonName;
import io.flinklookup.core.problem.Wording;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Takes the cells of one CSV row from FastCSV, and writes them straight to a tape as an object. */
final class CsvRow extends CsvCallbackHandler<CsvRow> {
  private final CsvHeader header;
  private final JsonName[] names;
  private final FlatObjectWriter writer;

  private int firstLine;
  private int lineBreaks;
  private int cells;
  private int lastFilled;
  private boolean repeatsHeader;

  CsvRow(CsvHeader header, JsonName[] names, FlatObjectWriter writer) {
    this.header = header;
    this.names = names;
    this.writer = writer;
  }

  /** The index of the row's first line in the text that was parsed. */
  int firstLine() {
    return firstLine;
  }

  int endLine() {
    return firstLine + lineBreaks + 1;
  }

  /** Rows of empty cells are blank lines, and files that were joined repeat their header. */
  boolean holdsNoRecord() {
    return lastFilled == 0 || (repeatsHeader && cells == names.length && cells > 1);
  }

  /** Null if the row fits the header. Empty cells at the end of either do not count. */
  @Nullable String misfit() {
    if (lastFilled <= names.length && header.unnamed().nextClearBit(cells) >= names.length) {
      return null;
    }
    return "the row has %s, and the header has %d%s"
        .formatted(
            Wording.count(cells, "cell"),
            names.length,
            cells > names.length ? "; a cell that holds the separator needs quotes" : "");
  }

  int finish() {
    try {
      return writer.end();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  protected void beginRecord(long startingLineNumber) {
    firstLine = (int) startingLineNumber - 1;
    lineBreaks = 0;
    cells = 0;
    lastFilled = 0;
    repeatsHeader = true;
  }

  @Override
  protected void addField(char[] text, int from, int length, boolean quoted) {
    if (quoted) {
      countLineBreaks(text, from, length);
    }
    int padding = 0;
    while (header.padded() && !quoted && padding < length && text[from + padding] == ' ') {
      padding++;
    }
    addCell(text, from + padding, length - padding);
  }

  private void addCell(char[] text, int from, int length) {
    int cell = cells++;
    if (length > 0 && (text[from] > ' ' || !new String(text, from, length).isBlank())) {
      lastFilled = cells;
    }
    if (cell >= names.length) {
      return;
    }
    boolean unnamed = header.unnamed().get(cell);
    repeatsHeader = repeatsHeader && (unnamed ? length == 0 : isName(cell, text, from, length));
    try {
      if (cell == 0) {
        writer.start();
      }
      if (length > 0 || !unnamed) {
        writer.field(names[cell], text, from, length);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean isName(int cell, char[] text, int from, int length) {
    String name = names[cell].text();
    int mark = length > 0 && text[from] == '\uFEFF' ? 1 : 0;
    return length >= name.length()
        && new String(text, from + mark, length - mark).strip().equalsIgnoreCase(name);
  }

  private void countLineBreaks(char[] text, int from, int length) {
    for (int i = from; i < from + length; i++) {
      if (text[i] == '\r' || (text[i] == '\n' && (i == from || text[i - 1] != '\r'))) {
        lineBreaks++;
      }
    }
  }

  @Override
  protected CsvRow buildRecord() {
    return this;
  }

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return cells;
  }

  @Override
  protected void setComment(char[] text, int from, int length) {
    // Comments are off: a cell may start with any character.
  }

  @Override
  protected void setEmpty() {
    // An empty line has no cells.
  }
}
