package io.flinklookup.jobs.benchmark.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.flink.util.FileUtils;

/** Runs Flink SQL and then each of our placements on the same state backend, and prints a table. */
public record StreamBenchmark(Path dir) {
  /** A target of 0 is none. */
  private record Entry(String join, String title, String heap, int target) {}

  private record Result(
      long perSecond, String checksum, int checkpoints, long bytes, long pauseMillis) {}

  /** RocksDB gets a tenth of the events, which already takes Flink SQL minutes. */
  public void print(int events) throws IOException, InterruptedException {
    System.out.println(
        "| Join | State | Events | Events a second | Ratio | Target | Checkpoints | Largest, MB | Longest pause, ms |");
    System.out.println("|---|---|--:|--:|--:|---|--:|--:|--:|");
    race(
        "hashmap",
        events,
        List.of(
            new Entry("loaded", "Loaded", "8g", 10),
            new Entry("broadcast", "Broadcast", "8g", 5),
            new Entry("delayed", "Broadcast, all events held, 1 GB heap", "1g", 0)));
    race("rocksdb", events / 10, List.of(new Entry("keyed", "Keyed", "8g", 5)));
  }

  private void race(String backend, int events, List<Entry> ours)
      throws IOException, InterruptedException {
    var sql = new Entry("sql", "Flink SQL", "8g", 0);
    Result peer = run(sql, backend, events);
    printRow(sql, backend, events, peer, peer);
    for (Entry entry : ours) {
      Result result = run(entry, backend, events);
      if (!result.checksum().equals(peer.checksum())) {
        throw new IllegalStateException(
            entry.title() + " gave " + result.checksum() + ", and Flink SQL " + peer.checksum());
      }
      printRow(entry, backend, events, result, peer);
    }
  }

  private Result run(Entry entry, String backend, int events)
      throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory(Files.createDirectories(dir), "stream");
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms" + entry.heap(),
                "-Xmx" + entry.heap(),
                "-XX:+UseParallelGC",
                "-XX:+IgnoreUnrecognizedVMOptions",
                "-XX:+UseTransparentHugePages",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                "-cp",
                System.getProperty("java.class.path"),
                StreamRun.class.getName(),
                entry.join(),
                backend,
                "" + events,
                folder.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String[] out =
        new String(process.getInputStream().readAllBytes(), UTF_8).strip().split(" ", -1);
    if (process.waitFor() != 0) {
      throw new IllegalStateException(entry.title() + " failed");
    }
    FileUtils.deleteDirectory(folder.toFile());
    return new Result(
        Long.parseLong(out[0]),
        out[1],
        Integer.parseInt(out[2]),
        Long.parseLong(out[3]),
        Long.parseLong(out[4]));
  }

  private static void printRow(
      Entry entry, String backend, int events, Result result, Result peer) {
    double ratio = (double) result.perSecond() / peer.perSecond();
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %,d | %,d | %s | %s | %d | %.0f | %d |%n",
        entry.title(),
        backend,
        events,
        result.perSecond(),
        entry.target() == 0 ? "" : String.format(Locale.ROOT, "%.1fx", ratio),
        entry.target() == 0
            ? ""
            : entry.target() + "x: " + (ratio >= entry.target() ? "met" : "missed"),
        result.checkpoints(),
        result.bytes() / 1e6,
        result.pauseMillis());
  }
}
