package io.flinklookup.core.write;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.number.Numbers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;

/** A header and a row for each event. Null is an empty cell; an object or an array is its JSON. */
public record CsvEncoder(List<FieldPath> columns) implements BlockEncoder {
  private static final String FORMULA_STARTS = "=+-@";

  @Override
  public String extension() {
    return ".csv";
  }

  @Override
  public void begin(ByteBuilder out) {
    write(
        out,
        csv ->
            csv.writeRecord(
                columns.stream().map(column -> asText(Slice.of(column.toString()))).toList()));
  }

  @Override
  public void encode(Block events, ByteBuilder out) {
    write(
        out,
        csv -> {
          String[] cells = new String[columns.size()];
          for (int event = 0; event < events.size(); event++) {
            for (int i = 0; i < cells.length; i++) {
              JsonValue value = columns.get(i).read(events.tape(), events.object(event));
              cells[i] = value.isNull() ? "" : asText(value.text());
            }
            csv.writeRecord(cells);
          }
        });
  }

  private void write(ByteBuilder out, Consumer<CsvWriter> rows) {
    // With one column, an empty cell would be a blank line, which readers skip.
    QuoteStrategy quoting = columns.size() == 1 ? QuoteStrategies.EMPTY : QuoteStrategies.REQUIRED;
    try (CsvWriter csv =
        CsvWriter.builder().lineDelimiter(LineDelimiter.LF).quoteStrategy(quoting).build(out)) {
      rows.accept(csv);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** An apostrophe keeps a spreadsheet from running the cell as a formula. */
  private static String asText(Slice cell) {
    Slice visible = cell.strip();
    boolean formula =
        visible.length() > 0
            && FORMULA_STARTS.indexOf(visible.at(0)) >= 0
            && !Numbers.isNumber(visible);
    return formula ? "'" + cell : cell.toString();
  }
}
