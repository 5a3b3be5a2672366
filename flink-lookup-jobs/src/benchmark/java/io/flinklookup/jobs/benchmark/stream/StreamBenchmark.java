package io.flinklookup.jobs.benchmark.stream;

import io.flinklookup.core.problem.Wording;
import io.flinklookup.jobs.jdbc.Postgres;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Runs Flink SQL and then each of our placements on the same state backend, and prints a table. */
public record StreamBenchmark(Path dir, int runs) {
  private static final int PACED_EVENTS = 40_000;
  private static final Entry TEMPORAL_JOIN = new Entry("sql", "Flink SQL", "8g", 0);

  /** A target of 0 is none. */
  private record Entry(String join, String title, String heap, int target) {}

  private record Result(
      long perSecond, String checksum, int checkpoints, long bytes, long pauseMillis) {}

  /** RocksDB gets a tenth of the events, which already takes Flink SQL minutes. */
  public void print(int events) throws IOException, InterruptedException {
    printHeader();
    race(
        Shape.PLAIN,
        "hashmap",
        events,
        TEMPORAL_JOIN,
        List.of(
            new Entry("loaded", "Loaded", "8g", 10),
            new Entry("broadcast", "Broadcast", "8g", 5),
            new Entry("delayed", "Broadcast, all events held, 1 GB heap", "1g", 0)));
    race(
        Shape.PLAIN,
        "rocksdb",
        events / 10,
        TEMPORAL_JOIN,
        List.of(new Entry("keyed", "Keyed", "8g", 5)));
    System.out.println(
        "\n| Join | State | Median delay, ms | 99th percentile, ms |\n|---|---|--:|--:|");
    for (String join : List.of("sql", "loaded", "broadcast", "keyed")) {
      String backend = join.equals("keyed") ? "rocksdb" : "hashmap";
      String[] nanos = launch(Shape.PLAIN, join, "8g", backend, PACED_EVENTS, "paced");
      System.out.printf(
          Locale.ROOT,
          "| %s | %s | %.1f | %.1f |%n",
          join,
          backend,
          Long.parseLong(nanos[0]) / 1e6,
          Long.parseLong(nanos[1]) / 1e6);
    }
  }

  /**
   * The JDBC connector's cache fills during the warm-up, from a table that holds each key's newest
   * row.
   */
  public void printSql(int events) throws IOException, InterruptedException, SQLException {
    printHeader();
    race(
        Shape.PLAIN,
        "hashmap",
        events,
        TEMPORAL_JOIN,
        List.of(
            new Entry("sql-at", "LOOKUP_AT", "8g", 8),
            new Entry("sql-join", "Lookup join with as_of", "8g", 0)));
    try (var database = new Postgres()) {
      database.execute(
          "CREATE TABLE newest AS SELECT 'P' || (%1$d + n %% %1$d) AS k, n::bigint FROM generate_series(%2$d - %1$d, %2$d - 1) n; ALTER TABLE newest ADD PRIMARY KEY (k)"
              .formatted(Shape.PLAIN.keys, Shape.PLAIN.rows()));
      System.setProperty(SqlJoins.DATABASE, database.url());
      race(
          Shape.PLAIN,
          "hashmap",
          events,
          new Entry("sql-jdbc", "Flink's JDBC lookup join, warm cache", "8g", 0),
          List.of(new Entry("sql-hash-map", "LOOKUP_HASH_MAP", "8g", 2)));
    }
  }

  /** The shapes that are named, or else all but the plain one. */
  public void printShapes(int events, boolean sql, List<String> names)
      throws IOException, InterruptedException {
    for (Shape shape : Shape.values()) {
      if (names.isEmpty() ? shape != Shape.PLAIN : names.contains(Wording.label(shape))) {
        System.out.println("\n" + Wording.label(shape));
        printHeader();
        race(
            shape,
            "hashmap",
            events,
            TEMPORAL_JOIN,
            sql
                ? List.of(
                    new Entry("sql-at", "LOOKUP_AT", "8g", 8),
                    new Entry("sql-join", "Lookup join with as_of", "8g", 0))
                : List.of(
                    new Entry("loaded", "Loaded", "8g", 10),
                    new Entry("broadcast", "Broadcast", "8g", 5),
                    new Entry("keyed", "Keyed", "8g", 0)));
      }
    }
  }

  private static void printHeader() {
    System.out.println(
        "| Join | State | Events | Million a second | Ratio | Target | Checkpoints | Largest, MB | Longest pause, ms |");
    System.out.println("|---|---|--:|--:|--:|---|--:|--:|--:|");
  }

  private void race(Shape shape, String backend, int events, Entry peer, List<Entry> ours)
      throws IOException, InterruptedException {
    Map<Entry, List<Result>> results = new LinkedHashMap<>();

    Stream.concat(Stream.of(peer), ours.stream())
        .forEach(entry -> results.put(entry, new ArrayList<>()));
    // In turns, so that a slow spell of the machine falls on all.
    for (int round = 0; round < runs; round++) {
      for (Entry entry : results.keySet()) {
        String[] out = launch(shape, entry.join(), entry.heap(), backend, events, "flat-out");
        var result =
            new Result(
                Long.parseLong(out[0]),
                out[1],
                Integer.parseInt(out[2]),
                Long.parseLong(out[3]),
                Long.parseLong(out[4]));
        results.get(entry).add(result);
        String expected = results.get(peer).get(0).checksum();
        if (!result.checksum().equals(expected)) {
          throw new IllegalStateException(
              entry.title() + " gave " + result.checksum() + ", and its peer " + expected);
        }
      }
    }
    results.values().forEach(list -> list.sort(Comparator.comparingLong(Result::perSecond)));
    results.forEach(
        (entry, sorted) ->
            printRow(entry, backend, events, sorted, results.get(peer).get(runs / 2)));
  }

  private String[] launch(
      Shape shape, String join, String heap, String backend, int events, String pace)
      throws IOException, InterruptedException {
    return Harness.launch(
        StreamRun.class, heap, dir, join, backend, "" + events, pace, shape.name());
  }

  private static void printRow(
      Entry entry, String backend, int events, List<Result> sorted, Result peer) {
    Result result = sorted.get(sorted.size() / 2);
    double ratio = (double) result.perSecond() / peer.perSecond();
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %,d | %.3f (%.3f-%.3f) | %s | %s | %d | %.0f | %d |%n",
        entry.title(),
        backend,
        events,
        result.perSecond() / 1e6,
        sorted.get(0).perSecond() / 1e6,
        sorted.get(sorted.size() - 1).perSecond() / 1e6,
        entry.target() == 0 ? "" : String.format(Locale.ROOT, "%.1fx", ratio),
        entry.target() == 0
            ? ""
            : entry.target() + "x: " + (ratio >= entry.target() ? "met" : "missed"),
        result.checkpoints(),
        result.bytes() / 1e6,
        result.pauseMillis());
  }
}
