package io.flinklookup.core.row;

import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.read.CsvHeader;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The names of the fields that a {@link FieldPacker} has packed, by their numbers.
 *
 * @param fromHeaders whether they are those of CSV columns, whose letter case does not count
 */
public record FieldNames(List<String> names, boolean fromHeaders) {
  /** The number of the field that a job calls so; -1 if there is none. */
  public int numberOf(String name) {
    int exact = names.indexOf(name);
    return exact >= 0 || !fromHeaders
        ? exact
        : IntStream.range(0, names.size())
            .filter(i -> CsvHeader.isAlike(names.get(i), name))
            .findFirst()
            .orElse(-1);
  }

  /** The column as a literal path if a field has its whole name, dots included. */
  public FieldPath asFound(FieldPath column) {
    return numberOf(column.toString()) < 0 ? column : FieldPath.literal(column.toString());
  }
}
