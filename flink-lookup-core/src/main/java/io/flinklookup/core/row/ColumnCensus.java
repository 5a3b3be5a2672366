package io.flinklookup.core.row;

import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.json.JsonTape;
import io.flinklookup.core.problem.UnknownColumnsException;
import io.flinklookup.core.schema.Schema;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds out whether the columns that a job names exist. JSON has no header, so only rows can tell.
 */
final class ColumnCensus {
  private static final int NAMES_KEPT = 100;

  private final List<FieldPath> unseen;
  private final Set<String> present = new LinkedHashSet<>();

  ColumnCensus(List<FieldPath> named, Schema schema) {
    unseen =
        new ArrayList<>(
            named.stream().distinct().filter(path -> schema.column(path).isEmpty()).toList());
  }

  /** Called for a header, which holds every column that is not inside a JSON cell. */
  void see(List<String> header) {
    present.addAll(header);
    unseen.removeIf(path -> header.contains(path.toString()));
  }

  void see(JsonTape tape, int row) {
    if (unseen.isEmpty() && !present.isEmpty()) {
      return;
    }
    for (int field = tape.firstField(row); field != JsonTape.NONE; field = tape.next(field)) {
      String name = tape.name(field);
      if (present.size() < NAMES_KEPT || name.indexOf('.') >= 0) {
        present.add(name);
      }
    }
    unseen.removeIf(path -> path.find(tape, row) != JsonTape.NONE);
  }

  boolean hasSeenAny() {
    return !present.isEmpty();
  }

  /** The column under its own name if that holds the dots, or else the path. */
  FieldPath asFound(FieldPath column) {
    return present.contains(column.toString()) ? FieldPath.literal(column.toString()) : column;
  }

  /** Refuses those of the columns that were never seen. */
  void require(List<FieldPath> columns, String place) {
    List<String> unknown =
        unseen.stream().filter(columns::contains).map(FieldPath::toString).toList();
    if (!unknown.isEmpty()) {
      throw new UnknownColumnsException(place, unknown, present);
    }
  }
}
