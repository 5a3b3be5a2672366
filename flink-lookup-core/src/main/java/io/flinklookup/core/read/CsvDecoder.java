package io.flinklookup.core.read;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.json.FlatObjectWriter;
import io.flinklookup.core.json.JsonName;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Objects;

/**
 * The rows of a CSV file, as objects of text. A row with broken quotes costs only its first line.
 */
final class CsvDecoder implements Decoder {
  private final Lines lines;
  private final CsvHeader header;
  private final JsonName[] names;

  CsvDecoder(Lines lines, CsvHeader header) {
    this.lines = lines;
    this.header = header;
    this.names = header.columns().stream().map(JsonName::new).toArray(JsonName[]::new);
  }

  static CsvReader.CsvReaderBuilder dialect(char delimiter, boolean padded) {
    return CsvReader.builder()
        .fieldSeparator(delimiter)
        .maxBufferSize(2 * BlockReader.MAX_RECORD_BYTES)
        .trimWhitespacesAroundQuotes(padded)
        .skipEmptyLines(false)
        .allowUnclosedQuote(false)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
  }

  @Override
  public boolean decode(Block block) throws IOException {
    if (!lines.load()) {
      return false;
    }
    int done;
    do {
      done = decodeWindow(block);
    } while (done == 0 && lines.widen());
    if (done == 0) {
      reject(block, 0, "a quote opens a cell and never closes");
      done = 1;
    }
    lines.consume(done);
    return true;
  }

  /**
   * Returns how many lines it dealt with: all, but for a quoted cell that goes on past the window.
   */
  private int decodeWindow(Block block) throws IOException {
    int done = 0;
    try (var writer = new FlatObjectWriter(block.tape())) {
      var row = new CsvRow(header, names, writer);
      while (done < lines.count()) {
        int first = done;
        Slice text = lines.range(first, lines.count());
        try (var rows =
            dialect(header.delimiter(), header.padded())
                .build(row, new ByteArrayInputStream(text.array(), text.from(), text.length()))) {
          rows.forEach(unused -> accept(row, first, block));
          done = lines.count();
        } catch (CsvParseException e) {
          done = first + row.firstLine();
          if (String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage())
              .startsWith("Unclosed")) {
            break;
          }
          reject(
              block, done++, "text follows a closing quote; write a quote inside a cell as \"\"");
        }
      }
    }
    return done;
  }

  private void accept(CsvRow row, int firstParsed, Block block) {
    int first = firstParsed + row.firstLine();
    int end = firstParsed + row.endLine();
    String fault = null;
    for (int line = first; line < end && fault == null; line++) {
      fault = lines.fault(line);
    }
    if (fault == null && row.holdsNoRecord()) {
      return;
    }
    fault = fault == null ? row.misfit() : fault;
    if (fault == null) {
      block.add(row.finish(), lines.position(first));
    } else {
      block.unreadable().add(lines.unreadable(first, end, fault));
    }
  }

  private void reject(Block block, int line, String cause) {
    block
        .unreadable()
        .add(
            lines.unreadable(line, line + 1, Objects.requireNonNullElse(lines.fault(line), cause)));
  }

  @Override
  public FilePart rest() {
    return lines.rest();
  }
}
