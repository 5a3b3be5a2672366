package io.flinklookup.core.read;

import de.siegmar.fastcsv.reader.CsvParseException;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Unicode;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.UnknownColumnsException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The header of a CSV file: the first row that holds the columns the job names, letter case and
 * outer spaces aside, under the separator that makes it so.
 *
 * @param padded whether a space follows each separator, and so belongs to no cell
 * @param columns the fields' names, none twice. One that the job names is spelled the job's way.
 * @param unnamed the columns with an empty header cell; they are fields only where they hold a
 *     value
 * @param rows the file after the header
 */
public record CsvHeader(
    char delimiter, boolean padded, List<String> columns, BitSet unnamed, FilePart rows) {
  private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
  private static final int LINES_SEARCHED = 100;

  /** How many lines a header row may fill, with line breaks in quoted cells. */
  private static final int MOST_HEADER_LINES = 20;

  /** A row that may be the header. */
  private record Candidate(
      char delimiter, boolean padded, List<String> cells, int line, int end, List<String> missing) {
    long filled() {
      return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }
  }

  /** A file with nothing in it has a header with no columns. */
  public static CsvHeader find(Storage storage, DataFile file, ReadOptions options) {
    try (var text = new FileText(storage, file, options, 0)) {
      var lines = new Lines(text.stream(), FilePart.whole(file));
      lines.load();
      Candidate best = search(lines, options);
      if (best == null) {
        lines.consume(0);
        return new CsvHeader(',', false, List.of(), new BitSet(), lines.rest());
      }
      if (!best.missing().isEmpty()) {
        requireText(lines, 0, best.end());
        throw new UnknownColumnsException(file.name(), best.missing(), best.cells());
      }
      requireText(lines, best.line(), best.end());
      requireNoRowsAbove(lines, best);
      lines.consume(best.end());
      return of(best, options.named(), lines.rest());
    } catch (IOException e) {
      throw InputException.at(file.name(), e);
    }
  }

  /** The columns that have a name in the file. */
  public List<String> named() {
    return IntStream.range(0, columns.size())
        .filter(i -> !unnamed.get(i))
        .mapToObj(columns::get)
        .toList();
  }

  /** The header, or else the row that comes nearest to it. */
  private static @Nullable Candidate search(Lines lines, ReadOptions options) {
    Comparator<Candidate> nearest =
        Comparator.<Candidate>comparingInt(row -> row.missing().size())
            .thenComparingInt(row -> -row.cells().size());
    Candidate best = null;
    for (int line = 0; line < Math.min(lines.count(), LINES_SEARCHED); line++) {
      for (char delimiter :
          options.delimiter() == null ? DELIMITERS : List.of(options.delimiter())) {
        Candidate row = candidate(lines, line, delimiter, options.named());
        if (row != null && (best == null || nearest.compare(row, best) < 0)) {
          best = row;
        }
      }
      if (best != null && best.missing().isEmpty()) {
        break;
      }
    }
    return best;
  }

  private static @Nullable Candidate candidate(
      Lines lines, int line, char delimiter, List<String> named) {
    if (lines.text(line, line + 1).length() == 0) {
      return null;
    }
    Slice text = lines.range(line, Math.min(lines.count(), line + MOST_HEADER_LINES));
    List<String> cells;
    try {
      cells =
          CsvDecoder.dialect(delimiter, delimiter != '\t')
              .ofSingleCsvRecord(text.part(FileText.byteOrderMark(text), text.length()).toString())
              .getFields();
    } catch (CsvParseException notUnderThisDelimiter) {
      return null;
    }
    int end = line + (int) (String.join(",", cells) + ",").lines().count();
    List<String> names = cells.stream().map(Unicode::stripped).toList();
    if (names.stream().allMatch(name -> name.isEmpty() || name.matches("[,;|]+"))
        || names.get(0).startsWith("sep=")) {
      return null;
    }
    List<String> missing =
        named.stream()
            .filter(column -> names.stream().noneMatch(name -> isAlike(name, column)))
            .toList();
    String written = lines.text(line, line + 1).toString().replaceAll("\"[^\"]*\"", "quoted");
    boolean padded =
        names.size() > 1
            && written.split(Pattern.quote(delimiter + " "), -1).length >= names.size();
    return new Candidate(delimiter, padded, names, line, end, missing);
  }

  private static CsvHeader of(Candidate row, List<String> named, FilePart rows) {
    List<String> cells = new ArrayList<>(row.cells());
    String place = rows.file().name() + ":" + (row.line() + 1);
    Map<Integer, String> spellings = new HashMap<>();
    for (String column : named) {
      int index = indexOf(column, row.cells(), place);
      String other = spellings.put(index, column);
      if (other != null) {
        throw new InputException(
            place,
            "the job calls one column both `%s` and `%s`; spell it one way"
                .formatted(other, column));
      }
      cells.set(index, column);
    }
    var unnamed = new BitSet();
    Set<String> taken = new HashSet<>(cells);
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < cells.size(); i++) {
      unnamed.set(i, cells.get(i).isEmpty());
      if (unnamed.get(i) || !seen.add(cells.get(i))) {
        String stem = unnamed.get(i) ? "column_" : cells.get(i) + "_";
        int number = unnamed.get(i) ? i + 1 : 2;
        while (!taken.add(stem + number)) {
          number++;
        }
        cells.set(i, stem + number);
      }
    }
    return new CsvHeader(row.delimiter(), row.padded(), List.copyOf(cells), unnamed, rows);
  }

  private static int indexOf(String column, List<String> cells, String place) {
    Predicate<String> same =
        cells.contains(column) ? column::equals : name -> isAlike(name, column);
    int[] found = IntStream.range(0, cells.size()).filter(i -> same.test(cells.get(i))).toArray();
    if (found.length > 1) {
      throw new InputException(
          place,
          "columns %d and %d are both called `%s`; rename one"
              .formatted(found[0] + 1, found[1] + 1, column));
    }
    return found[0];
  }

  /** A cell that happens to spell a column's name must not make the rows above it vanish. */
  private static void requireNoRowsAbove(Lines lines, Candidate header) {
    // One line of prose may well hold a single comma.
    int telling = header.cells().size() > 2 ? 1 : 2;
    for (int line = header.line() - telling; line < header.line(); line++) {
      Candidate row = line < 0 ? null : candidate(lines, line, header.delimiter(), List.of());
      if (row == null
          || row.cells().size() != header.cells().size()
          || 2 * row.filled() <= header.filled()) {
        return;
      }
    }
    throw new InputException(
        lines.position(header.line()).inWholeFile(),
        "this is the first row that holds the job's columns, but it looks like one of the rows above it;"
            + " check the names in the file's header, or put a blank line above this row if it is the header");
  }

  private static void requireText(Lines lines, int first, int end) {
    for (int line = first; line < end; line++) {
      String fault = lines.fault(line);
      if (fault != null) {
        throw new InputException(lines.position(line).inWholeFile(), fault);
      }
    }
  }

  /** Whether a header's name stands for the column: letter case and outer spaces do not count. */
  public static boolean isAlike(String name, String column) {
    return Unicode.composed(name).equalsIgnoreCase(Unicode.composed(column.strip()));
  }
}
