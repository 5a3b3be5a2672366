package io.flinklookup.core.table;

import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.match.Matching;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.read.ReadOptions;
import io.flinklookup.core.read.StroomMap;
import io.flinklookup.core.schema.Schema;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the records of files, or of a topic, make a table.
 *
 * @param source the path or the topic, for messages
 * @param unfold a jq program that turns each record into rows; null if each is a row
 * @param key empty for a table that is a single timeline
 * @param duplicates null if it was not stated: then the last row counts, and a conflict is reported
 */
public record TableDefinition(
    String name,
    String source,
    ReadOptions reading,
    @Nullable String unfold,
    Schema schema,
    List<FieldPath> key,
    Matching matching,
    Validity validity,
    @Nullable Duplicates duplicates)
    implements Serializable {
  public TableDefinition with(Validity other) {
    return new TableDefinition(
        name, source, reading, unfold, schema, key, matching, other, duplicates);
  }

  public TableDefinition with(Matching other) {
    return new TableDefinition(
        name, source, reading, unfold, schema, key, other, validity, duplicates);
  }

  public TableDefinition with(ReadOptions other) {
    return new TableDefinition(
        name, source, other, unfold, schema, key, matching, validity, duplicates);
  }

  public TableDefinition with(Schema other) {
    return new TableDefinition(
        name, source, reading, unfold, other, key, matching, validity, duplicates);
  }

  public TableDefinition with(Duplicates rule) {
    return new TableDefinition(
        name, source, reading, unfold, schema, key, matching, validity, rule);
  }

  public TableDefinition keyedBy(List<FieldPath> other) {
    return new TableDefinition(
        name, source, reading, unfold, schema, other, matching, validity, duplicates);
  }

  public TableDefinition unfolding(String program) {
    return new TableDefinition(
        name, source, reading, program, schema, key, matching, validity, duplicates);
  }

  public TableDefinition called(String otherName, String otherSource) {
    return new TableDefinition(
        otherName, otherSource, reading, unfold, schema, key, matching, validity, duplicates);
  }

  /** How many parts an event's key has. */
  public int keyParts() {
    return matching.isExact() ? key.size() : 1;
  }

  /**
   * The one column that is neither its key nor says when a row holds, which a chain passes on.
   *
   * @throws BadValueException unless exactly one of these is such
   */
  public String valueColumn(List<String> columns) {
    List<String> values =
        matching.alsoExact()
            ? List.of(StroomMap.VALUE)
            : columns.stream()
                .filter(
                    column ->
                        Stream.concat(key.stream(), validity.fields().stream())
                            .noneMatch(own -> own.toString().equals(column)))
                .toList();
    if (values.size() != 1) {
      throw new BadValueException(
          "a chain passes on the one column of table `%s` that is not its key or its time, and it has %s; look up in two steps"
              .formatted(
                  name, values.isEmpty() ? "none" : Wording.printable(String.join(", ", values))));
    }
    return values.get(0);
  }
}
