package io.flinklookup.jobs.benchmark.stream;

import io.flinklookup.jobs.jdbc.Postgres;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Lookups in one PostgreSQL, beside Flink's JDBC lookup join: from the first event to the last,
 * with caches that start cold.
 */
public record JdbcBenchmark(Path dir, int runs) {
  static final int ROWS = 1_000_000;

  private static final Map<String, String> CONTESTANTS =
      new TreeMap<>(
          Map.of(
              "flink",
              "Flink's JDBC lookup join",
              "java",
              "DataStream API",
              "sql",
              "Our lookup join",
              "sql-wide",
              "Our lookup join, 2,000 rows in flight"));

  /** With no cache, the contestants get a tenth of the events. */
  public void print(int events) throws IOException, InterruptedException, SQLException {
    try (var database = new Postgres()) {
      database.execute(
          "CREATE TABLE items AS SELECT 'P' || n AS k, n::bigint FROM generate_series(0, "
              + ROWS
              + " - 1) n; ALTER TABLE items ADD PRIMARY KEY (k); ANALYZE items");
      System.setProperty(SqlJoins.DATABASE, database.url());
      System.out.println(
          "| Cache | Lookup | Events | Thousand a second | Ratio | Target |\n|---|---|--:|--:|--:|---|");
      race("none", events / 10, 5);
      race("cold", events, 3);
    }
  }

  private void race(String cache, int events, int target) throws IOException, InterruptedException {
    Map<String, List<Long>> rates = new TreeMap<>();
    Set<String> checksums = new HashSet<>();
    for (int run = 0; run < runs; run++) {
      for (String contestant : CONTESTANTS.keySet()) {
        String[] out = Harness.launch(JdbcRun.class, "2g", dir, contestant, cache, "" + events);
        rates.computeIfAbsent(contestant, unused -> new ArrayList<>()).add(Long.parseLong(out[0]));
        checksums.add(out[1]);
      }
    }
    if (checksums.size() != 1) {
      throw new IllegalStateException("The outputs differ: " + checksums);
    }
    rates.values().forEach(Collections::sort);
    rates.forEach(
        (contestant, sorted) -> {
          double ratio = (double) sorted.get(runs / 2) / rates.get("flink").get(runs / 2);
          System.out.printf(
              Locale.ROOT,
              "| %s | %s | %,d | %d (%d-%d) | %.1fx | %s |%n",
              cache,
              CONTESTANTS.get(contestant),
              events,
              sorted.get(runs / 2) / 1000,
              sorted.get(0) / 1000,
              sorted.get(runs - 1) / 1000,
              ratio,
              contestant.equals("flink")
                  ? ""
                  : target + "x: " + (ratio >= target ? "met" : "missed"));
        });
  }
}
