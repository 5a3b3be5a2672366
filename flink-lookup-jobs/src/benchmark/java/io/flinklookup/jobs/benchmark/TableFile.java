package io.flinklookup.jobs.benchmark;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * A table of changes in JSON Lines, in shuffled order: ten versions of each key, dated by {@code
 * valid_from}. A key's first version precedes every event, and no two share an effective time.
 *
 * @param firstKey events name keys from zero, so those below this one are misses
 */
record TableFile(String key, int firstKey, int keys, List<Column> columns) implements DataFile {
  private static final int VERSIONS = 10;
  private static final int SUPPLIERS = 1_000;

  static TableFile products(int firstKey, int keys) {
    var columns =
        List.of(
            Column.key("supplier", SUPPLIERS),
            Column.integer("stock", 10_000),
            Column.money("price"));
    return new TableFile("product", firstKey, keys, columns);
  }

  static TableFile customers() {
    var columns = List.of(Column.oneOf("tier", "basic", "silver", "gold"), Column.money("credit"));
    return new TableFile("customer", 0, EventFile.CUSTOMERS, columns);
  }

  static TableFile suppliers() {
    var columns =
        List.of(Column.oneOf("country", "PT", "CA", "JP", "KE"), Column.integer("lead_days", 60));
    return new TableFile("supplier", 0, SUPPLIERS, columns);
  }

  String name() {
    return key + "s";
  }

  @Override
  public String fileName() {
    return name() + "-" + keys + "-from-" + firstKey + ".jsonl";
  }

  @Override
  public void write(Writer out) throws IOException {
    var random = new SplittableRandom(2);
    var lines = new ArrayList<String>();
    for (int number = firstKey; number < firstKey + keys; number++) {
      for (int version = 0; version < VERSIONS; version++) {
        var line = new StringBuilder("{\"" + key + "\":\"" + Values.key(key, number) + "\"");
        line.append(",\"valid_from\":\"")
            .append(Values.time(effective(version, random)))
            .append('"');
        columns.forEach(column -> column.appendJson(line, random));
        lines.add(line.append("}\n").toString());
      }
    }
    Collections.shuffle(lines, new Random(3));
    for (String line : lines) {
      out.write(line);
    }
  }

  private static long effective(int version, SplittableRandom random) {
    if (version == 0) {
      return Values.START_MILLIS - Values.DAY_MILLIS - random.nextLong(Values.DAY_MILLIS);
    }
    long slice = Values.SPAN_MILLIS / (VERSIONS - 1);
    return Values.START_MILLIS + (version - 1) * slice + random.nextLong(slice);
  }
}
