package io.flinklookup.core.row;

import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.json.JsonTape;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.read.CsvHeader;
import io.flinklookup.core.schema.FoundColumn;
import io.flinklookup.core.schema.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Packs all fields of rows, each as the number of its name and its sized value, so that any of them
 * can later be picked with no parsing. It notes the names and types that it meets.
 */
public final class FieldPacker {
  private final Schema schema;
  private final List<String> names = new ArrayList<>();
  private final List<ColumnSurvey> surveys = new ArrayList<>();
  private final Map<String, Integer> numbers = new HashMap<>();
  private final Map<FieldPath, ColumnSurvey> nested = new LinkedHashMap<>();
  private final ByteBuilder packed = new ByteBuilder();
  private boolean headers;
  private long rows;

  public FieldPacker(Schema schema) {
    this.schema = schema;
    schema.columns().stream()
        .filter(column -> column.path().depth() > 1)
        .forEach(
            column ->
                nested.put(column.path(), new ColumnSurvey(column.path().toString(), column)));
  }

  public FieldNames names() {
    return new FieldNames(List.copyOf(names), headers);
  }

  /**
   * The fields at the top level, in the order in which they first showed, and then the declared
   * ones that did not.
   */
  public List<FoundColumn> columns() {
    Stream<ColumnSurvey> others =
        schema.columns().stream()
            .filter(column -> !numbers.containsKey(column.path().toString()))
            .map(
                column ->
                    nested.getOrDefault(
                        column.path(), new ColumnSurvey(column.path().toString(), column)));
    return Stream.concat(surveys.stream(), others).map(survey -> survey.result(rows)).toList();
  }

  /** A header that spells an earlier file's column another way still means that column. */
  void startFile(List<String> header) {
    headers |= !header.isEmpty();
    for (String name : header) {
      names.stream()
          .filter(known -> CsvHeader.isAlike(known, name) && !header.contains(known))
          .findFirst()
          .ifPresent(known -> numbers.putIfAbsent(name, names.indexOf(known)));
      numberOf(name);
    }
  }

  /** Good until the next row is packed. A row that only ends its key has no fields. */
  Slice pack(JsonTape tape, int row, boolean deleted) {
    packed.clear();
    if (deleted) {
      return packed.slice();
    }
    rows++;
    for (int field = tape.firstField(row); field != JsonTape.NONE; field = tape.next(field)) {
      int number = numberOf(tape.name(field));
      JsonValue value = tape.value(field);
      surveys.get(number).see(value);
      packed.writeVarLong(number);
      packed.writeSized(value.json());
    }
    nested.forEach((path, survey) -> survey.see(path.read(tape, row)));
    return packed.slice();
  }

  private int numberOf(String name) {
    return numbers.computeIfAbsent(
        name,
        unknown -> {
          names.add(unknown);
          surveys.add(new ColumnSurvey(unknown, schema.column(FieldPath.of(unknown)).orElse(null)));
          return names.size() - 1;
        });
  }
}
