package io.flinklookup.jobs.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.flinklookup.jobs.benchmark.Scenario.Misses;
import io.flinklookup.jobs.benchmark.Scenario.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** How flink-lookup's time and memory grow with the table and with the events. Linux only. */
record Scaling(FlinkLookup product, Path dir) {
  private static final int KEYS = 100_000;
  private static final int FEW_EVENTS = 1_000;

  void print(int events) throws IOException, InterruptedException {
    System.out.println(
        "| Table rows | Events | Seconds | Table file, MB | Table heap, MB | Peak memory, MB |");
    System.out.println("|--:|--:|--:|--:|--:|--:|");
    for (int keys : List.of(KEYS / 1000, KEYS, KEYS * 10)) {
      measure(keys, FEW_EVENTS);
    }
    measure(KEYS, events / 10);
    measure(KEYS, events);
  }

  private void measure(int keys, int events) throws IOException, InterruptedException {
    TableFile table = TableFile.products(0, keys);
    var scenario =
        Scenario.of(
            "scaling",
            new EventFile(EventFile.Layout.FLAT, events, KEYS),
            new Step(table, Misses.COUNT));
    Folders folders = Folders.create(dir, scenario);
    for (DataFile input : scenario.inputs()) {
      input.generateIfAbsent(folders.data());
      input.loadIntoPageCache(folders.data());
    }
    folders.deleteOutput();
    List<String> command = new ArrayList<>(product.prepare(scenario, folders));
    command.add("--json");
    long start = System.nanoTime();
    Process run =
        new ProcessBuilder(command)
            .redirectError(folders.jobs().resolve("run.log").toFile())
            .start();
    long peakKilobytes = awaitPeak(run);
    double seconds = (System.nanoTime() - start) / 1e9;
    if (run.exitValue() != 0) {
      throw new IOException("The run failed. See " + folders.jobs().resolve("run.log"));
    }
    JsonNode loaded = new ObjectMapper().readTree(run.getInputStream()).at("/tables/0");
    System.out.printf(
        Locale.ROOT,
        "| %,d | %,d | %.1f | %.1f | %.1f | %d |%n",
        loaded.get("rows").asLong(),
        events,
        seconds,
        Files.size(table.in(folders.data())) / 1e6,
        loaded.get("bytes").asLong() / 1e6,
        peakKilobytes * 1024 / 1_000_000);
    folders.deleteOutput();
  }

  /** The kernel's high-water mark of resident memory, as last seen before the process ended. */
  private static long awaitPeak(Process run) throws InterruptedException {
    long peak = 0;
    while (!run.waitFor(50, TimeUnit.MILLISECONDS)) {
      try {
        for (String line : Files.readAllLines(Path.of("/proc/" + run.pid() + "/status"))) {
          peak = line.startsWith("VmHWM") ? Long.parseLong(line.replaceAll("\\D", "")) : peak;
        }
      } catch (IOException endedMeanwhile) {
        run.waitFor();
      }
    }
    return peak;
  }
}
