package io.flinklookup.jobs.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a catalog's stored index saves: whole processes of {@code get} and of a job with few events.
 */
record CatalogTimes(FlinkLookup product, Path dir, int runs) {
  private static final List<Integer> KEYS = List.of(10, 100_000);
  private static final int FEW_EVENTS = 1_000;

  private record Call(String title, int keys, Path folder, String line) {}

  void print() throws IOException, InterruptedException {
    Map<Call, List<Double>> times = new LinkedHashMap<>();
    for (int keys : KEYS) {
      Path folder = prepare(keys);
      String at = " P000007 --at 2026-03-15 ";
      Stream.of(
              new Call("get, catalog", keys, folder, "get products" + at + "--catalog catalog"),
              new Call("get, file", keys, folder, "get products" + at + "--job job.yaml"),
              new Call("run, catalog", keys, folder, "run catalog.yaml --overwrite"),
              new Call("run, file", keys, folder, "run job.yaml --overwrite"))
          .forEach(call -> times.put(call, new ArrayList<>()));
    }
    Map<String, String> answers = new HashMap<>();
    for (int run = 0; run < runs; run++) {
      for (Call call : times.keySet()) {
        long start = System.nanoTime();
        String printed = execute(call.folder(), call.line());
        times.get(call).add((System.nanoTime() - start) / 1e9);
        String answer =
            printed.isEmpty()
                ? Checksum.ofFolder(call.folder().resolve("out")).toString()
                : printed;
        if (!answers
            .computeIfAbsent(call.line().substring(0, 3) + call.keys(), unused -> answer)
            .equals(answer)) {
          throw new IllegalStateException(call + " gave another answer: " + answer);
        }
      }
    }
    System.out.println("| Command | Table rows | Seconds |\n|---|--:|--:|");
    times.forEach(
        (call, seconds) ->
            System.out.printf(
                Locale.ROOT,
                "| %s | %,d | %.2f |%n",
                call.title(),
                call.keys() * 10,
                Report.median(seconds)));
    List<Double> gets =
        times.entrySet().stream()
            .filter(call -> call.getKey().title().equals("get, catalog"))
            .map(call -> Report.median(call.getValue()))
            .toList();
    double ratio = gets.get(1) / gets.get(0);
    System.out.printf(
        Locale.ROOT,
        "%nget takes %.2fx as long on the large table. At most 2x: %s%n",
        ratio,
        ratio <= 2 ? "met" : "missed");
  }

  private Path prepare(int keys) throws IOException, InterruptedException {
    TableFile table = TableFile.products(0, keys);
    var scenario =
        new Scenario(
            "catalog-" + keys,
            new EventFile(EventFile.Layout.FLAT, FEW_EVENTS, keys),
            List.of(new Scenario.Step(table, Scenario.Misses.COUNT)));
    Folders folders = Folders.create(dir, scenario);
    for (DataFile input : scenario.inputs()) {
      input.generateIfAbsent(folders.data());
    }
    product.prepare(scenario, folders);
    Path folder = folders.jobs();
    Files.writeString(
        folder.resolve("catalog.yaml"),
        Files.readString(folder.resolve("job.yaml"))
            .replaceFirst("(?s)tables:.*?\ninput:", "catalog: catalog\ninput:"));
    Files.writeString(
        folder.resolve("table.yaml"),
        "{resource: {name: products, version: latest}, key: product, history: changes, effective: valid_from}");
    org.apache.commons.io.FileUtils.deleteDirectory(folder.resolve("catalog").toFile());
    execute(
        folder,
        "resource upload products "
            + folder.relativize(table.in(folders.data()))
            + " --catalog catalog");
    execute(folder, "table create products table.yaml --catalog catalog");
    return folder;
  }

  private String execute(Path folder, String line) throws IOException, InterruptedException {
    Path log = folder.resolve("run.log");
    Process process =
        new ProcessBuilder(
                Stream.concat(
                        Stream.of(product.launcher().toString()), Stream.of(line.split(" ", -1)))
                    .toList())
            .directory(folder.toFile())
            .redirectError(log.toFile())
            .start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(line + " failed. See " + log);
    }
    return printed;
  }
}
