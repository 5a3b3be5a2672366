package io.flinklookup.jobs.benchmark.stream;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Runs each of our orders beside its peer, and prints a table; then shows the state of a long run.
 */
public record DedupBenchmark(Path dir, int runs) {
  private static final int LONG_RUN_FACTOR = 10;

  private record Race(String ours, String peer, String backend, int target) {}

  private static final List<Race> RACES =
      List.of(
          new Race("arrival", "value-state", "hashmap", 3),
          new Race("arrival", "value-state", "rocksdb", 2),
          new Race("event-time", "sql", "hashmap", 3));

  /**
   * So many events are timed, after as many to warm up. The shapes with no target get fewer; they,
   * and RocksDB, run once.
   */
  public void print(int events) throws IOException, InterruptedException {
    System.out.println(
        "| Keys | Order | State | Events | Million a second | Peer | Peer's | Ratio | Target | Bytes a key | Peer's |");
    System.out.println("|---|---|---|--:|--:|---|--:|--:|---|--:|--:|");
    for (String shape : List.of("mixed", "hot", "distinct")) {
      for (Race race : RACES) {
        // With this many keys, Flink SQL did not finish in six minutes.
        if (shape.equals("distinct") && race.peer().equals("sql")) {
          continue;
        }
        boolean main = shape.equals("mixed");
        boolean disk = race.backend().equals("rocksdb");
        race(race, shape, main ? events : events / (disk ? 10 : 2), main && !disk ? runs : 1);
      }
    }
    String[] out = launch("event-time", "hashmap", "mixed", (long) events * LONG_RUN_FACTOR);
    System.out.print("\nCheckpoints of a long run, as million events: MB.");
    for (int i = 2; i < out.length; i += 2) {
      System.out.printf(
          Locale.ROOT,
          " %.0f: %.0f;",
          Long.parseLong(out[i]) / 1e6,
          Long.parseLong(out[i + 1]) / 1e6);
    }
    System.out.println();
  }

  private void race(Race race, String shape, int events, int rounds)
      throws IOException, InterruptedException {
    List<String[]> ours = new ArrayList<>();
    List<String[]> theirs = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      theirs.add(launch(race.peer(), race.backend(), shape, 2L * events));
      ours.add(launch(race.ours(), race.backend(), shape, 2L * events));
      if (!ours.get(round)[1].equals(theirs.get(round)[1])) {
        throw new IllegalStateException(
            race + " gave " + ours.get(round)[1] + ", and its peer " + theirs.get(round)[1]);
      }
    }
    double ratio = median(ours) / median(theirs);
    boolean sized = shape.equals("distinct");
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %s | %,d | %.2f | %s | %.2f | %.1fx | %s | %s | %s |%n",
        shape,
        race.ours(),
        race.backend(),
        events,
        median(ours),
        race.peer(),
        median(theirs),
        ratio,
        shape.equals("mixed")
            ? race.target() + "x: " + (ratio >= race.target() ? "met" : "missed")
            : "",
        sized ? bytesAKey(ours.get(0)) : "",
        sized ? bytesAKey(theirs.get(0)) : "");
  }

  private String[] launch(String contestant, String backend, String shape, long events)
      throws IOException, InterruptedException {
    return Harness.launch(DedupRun.class, "8g", dir, contestant, backend, shape, "" + events);
  }

  private static double median(List<String[]> results) {
    return results.stream()
            .mapToLong(out -> Long.parseLong(out[0]))
            .sorted()
            .toArray()[results.size() / 2]
        / 1e6;
  }

  private static String bytesAKey(String[] out) {
    return out.length < 4
        ? ""
        : Long.toString(Long.parseLong(out[out.length - 1]) / Long.parseLong(out[out.length - 2]));
  }
}
