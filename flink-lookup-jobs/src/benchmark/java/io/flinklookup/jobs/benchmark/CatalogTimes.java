package io.flinklookup.jobs.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * What a catalog's stored index saves: whole processes of {@code get} and of a job with few events.
 */
record CatalogTimes(FlinkLookup product, Path dir, int runs) {
  private static final List<TableFile> SIZES =
      List.of(TableFile.products(0, 10), TableFile.products(0, 100_000));
  private static final List<TableFile> SHAPES =
      List.of(
          TableFile.products(100_000, 10, Keys.LONG),
          TableFile.products(100_000, 10, Keys.NON_ASCII),
          TableFile.products(1, 100_000, Keys.SHORT),
          TableFile.snapshots(2_000));
  private static final int FEW_EVENTS = 1_000;

  private record Call(String title, TableFile table, Path folder, String line) {}

  void print(boolean shapes) throws IOException, InterruptedException {
    Map<Call, List<Double>> times = new LinkedHashMap<>();
    for (TableFile table : shapes ? SHAPES : SIZES) {
      Path folder = prepare(table);
      String at = " " + table.spelling().of(0) + " --at 2026-03-15 ";
      Stream.of(
              new Call("get, catalog", table, folder, "get products" + at + "--catalog catalog"),
              new Call("get, file", table, folder, "get products" + at + "--job job.yaml"),
              new Call("run, catalog", table, folder, "run catalog.yaml --overwrite"),
              new Call("run, file", table, folder, "run job.yaml --overwrite"))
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
            .computeIfAbsent(
                call.line().substring(0, 3) + call.table().fileName(), unused -> answer)
            .equals(answer)) {
          throw new IllegalStateException(call + " gave another answer: " + answer);
        }
      }
    }
    System.out.println("| Command | Table | Seconds |\n|---|---|--:|");
    times.forEach(
        (call, seconds) ->
            System.out.printf(
                Locale.ROOT,
                "| %s | %s | %.2f |%n",
                call.title(),
                call.table().fileName(),
                Report.median(seconds)));
    if (shapes) {
      return;
    }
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

  private Path prepare(TableFile table) throws IOException, InterruptedException {
    var scenario =
        Scenario.of(
            "catalog-" + table.fileName(),
            new EventFile(
                EventFile.Layout.FLAT,
                FEW_EVENTS,
                table.keys(),
                table.spelling(),
                Packing.ONE_FILE),
            new Scenario.Step(table, Scenario.Misses.COUNT));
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
        "{resource: {name: products, version: latest}, key: product, history: %s, effective: valid_from}"
            .formatted(table.history()));
    FileUtils.deleteDirectory(folder.resolve("catalog").toFile());
    execute(
        folder,
        "resource upload products "
            + folder.relativize(asOneFile(table.in(folders.data()), folder))
            + " --catalog catalog");
    execute(folder, "table create products table.yaml --catalog catalog");
    return folder;
  }

  /** A resource's version is one file. */
  private static Path asOneFile(Path table, Path folder) throws IOException {
    Path whole = folder.resolve("table.jsonl");
    try (OutputStream out = Files.newOutputStream(whole);
        Stream<Path> paths = Files.walk(table)) {
      for (Path file : paths.filter(Files::isRegularFile).sorted().toList()) {
        Files.copy(file, out);
      }
    }
    return whole;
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
