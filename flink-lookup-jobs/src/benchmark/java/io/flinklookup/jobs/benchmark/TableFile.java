package io.flinklookup.jobs.benchmark;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * A table in JSON Lines, dated by {@code valid_from}. A key's first version precedes every event,
 * and no two share an effective time. Changes come in shuffled order.
 *
 * @param firstKey events name keys from zero, so those below this one are misses
 * @param snapshots whether each version is a file with all keys, of which few differ from the file
 *     before
 */
record TableFile(
    String key,
    int firstKey,
    int keys,
    int versions,
    Keys spelling,
    boolean snapshots,
    List<Column> columns)
    implements DataFile {
  private static final int VERSIONS = 10;
  private static final int SUPPLIERS = 1_000;
  private static final int SNAPSHOTS = 1_000;
  private static final int SNAPSHOTS_A_CHANGE = 200;
  private static final List<Column> PRODUCT =
      List.of(
          Column.key("supplier", SUPPLIERS),
          Column.integer("stock", 10_000),
          Column.money("price"));

  static TableFile products(int firstKey, int keys) {
    return new TableFile("product", firstKey, keys, VERSIONS, Keys.SHORT, false, PRODUCT);
  }

  static TableFile products(int keys, int versions, Keys spelling) {
    return new TableFile("product", 0, keys, versions, spelling, false, PRODUCT);
  }

  static TableFile snapshots(int keys) {
    return new TableFile("product", 0, keys, SNAPSHOTS, Keys.SHORT, true, PRODUCT);
  }

  static TableFile customers() {
    var columns = List.of(Column.oneOf("tier", "basic", "silver", "gold"), Column.money("credit"));
    return new TableFile("customer", 0, EventFile.CUSTOMERS, VERSIONS, Keys.SHORT, false, columns);
  }

  static TableFile suppliers() {
    var columns =
        List.of(Column.oneOf("country", "PT", "CA", "JP", "KE"), Column.integer("lead_days", 60));
    return new TableFile("supplier", 0, SUPPLIERS, VERSIONS, Keys.SHORT, false, columns);
  }

  String name() {
    return key + "s";
  }

  String history() {
    return snapshots ? "snapshots" : "changes";
  }

  boolean hasLongHistories() {
    return versions > VERSIONS;
  }

  @Override
  public String fileName() {
    return "%s-%d-from-%d-%d-%s-%s.jsonl"
        .formatted(name(), keys, firstKey, versions, history(), spelling)
        .toLowerCase(Locale.ROOT);
  }

  @Override
  public long lines() {
    return (long) keys * versions;
  }

  @Override
  public Packing packing() {
    return snapshots ? Packing.THOUSAND_FILES : Packing.ONE_FILE;
  }

  @Override
  public void write(Writer out) throws IOException {
    for (String line : snapshots ? snapshotLines() : changeLines()) {
      out.write(line);
    }
  }

  private List<String> changeLines() {
    var random = new SplittableRandom(2);
    var lines = new ArrayList<String>();
    for (int number = firstKey; number < firstKey + keys; number++) {
      for (int version = 0; version < versions; version++) {
        lines.add(line(number, effective(version, random), random));
      }
    }
    Collections.shuffle(lines, new Random(3));
    return lines;
  }

  private List<String> snapshotLines() {
    var random = new SplittableRandom(2);
    var lines = new ArrayList<String>();
    for (int version = 0; version < versions; version++) {
      long effective = effective(version, random);
      for (int number = firstKey; number < firstKey + keys; number++) {
        long changes = ((long) version + number) / SNAPSHOTS_A_CHANGE;
        lines.add(line(number, effective, new SplittableRandom(changes * keys + number)));
      }
    }
    return lines;
  }

  private String line(int number, long effective, SplittableRandom random) {
    String value = key.equals("product") ? spelling.of(number) : Values.key(key, number);
    var line = new StringBuilder("{\"" + key + "\":\"" + value + "\"");
    line.append(",\"valid_from\":\"").append(Values.time(effective)).append('"');
    columns.forEach(column -> column.appendJson(line, random));
    return line.append("}\n").toString();
  }

  private long effective(int version, SplittableRandom random) {
    if (version == 0) {
      return Values.START_MILLIS - Values.DAY_MILLIS - random.nextLong(Values.DAY_MILLIS);
    }
    long slice = Values.SPAN_MILLIS / (versions - 1);
    return Values.START_MILLIS + (version - 1) * slice + random.nextLong(slice);
  }
}
