package io.flinklookup.jobs.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.file.LocalStorage;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.loaded.LoadedTable;
import io.flinklookup.core.loaded.TableLoader;
import io.flinklookup.core.match.Match;
import io.flinklookup.core.match.Matching;
import io.flinklookup.core.read.ReadOptions;
import io.flinklookup.core.resolver.LookupOptions;
import io.flinklookup.core.resolver.Resolver;
import io.flinklookup.core.schema.Schema;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.table.Validity;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/**
 * Networks beside exact keys and beside DuckDB's range join, as whole processes; and patterns, in
 * this one.
 */
record MatchTimes(FlinkLookup product, Path dir, Path prefixes, int runs) {
  private static final int LIMIT_SECONDS = 60;
  private static final int PROBES = 1 << 20;

  private record Network(long first, long last, String asn) {}

  void print(int events) throws IOException, InterruptedException {
    var folders =
        new Folders(dir.resolve("data"), Files.createDirectories(dir.resolve("jobs/matches")), "");
    Path folder = folders.jobs();
    write(folder, events);
    String job =
        "{tables: {t: {%s}}, input: {path: events.jsonl}, steps: [lookup: {table: t, key: ip, take: [asn], warn: false}], output: {path: out}}";
    Map<String, List<String>> commands = new LinkedHashMap<>();
    commands.put(
        "`match: cidr`",
        run(
            folder,
            "cidr",
            job.formatted("path: " + Folders.quoted(prefixes) + ", key: cidr, match: cidr")));
    commands.put(
        "The same job with exact keys",
        run(folder, "exact", job.formatted("path: exact.csv, key: ip")));
    commands.put(
        "DuckDB's ASOF JOIN on disjoint ranges",
        Contestant.java(
            DuckDbProcess.class,
            Files.writeString(
                folder.resolve("range.sql"),
                """
        SET threads = 2; SET asof_loop_join_threshold = 0; SET preserve_insertion_order = false;
        COPY (SELECT e.*, r.asn FROM read_json('events.jsonl', format = 'newline_delimited', columns = {id: 'BIGINT', ip: 'STRING', number: 'BIGINT', path: 'STRING', bytes: 'INT'}) e
          ASOF LEFT JOIN read_csv('disjoint.csv', columns = {low: 'BIGINT', high: 'BIGINT', asn: 'STRING'}, header = false) r ON e.number >= r.low WHERE e.number <= r.high)
        TO 'out' (FORMAT json, PER_THREAD_OUTPUT);
        """)));
    Path between =
        Files.writeString(
            folder.resolve("between.sql"),
            Files.readString(folder.resolve("range.sql"))
                .replace("ASOF LEFT JOIN", "JOIN")
                .replace("WHERE", "AND"));
    commands.put(
        "DuckDB's range join on disjoint ranges", Contestant.java(DuckDbProcess.class, between));
    Map<String, List<Double>> times = new LinkedHashMap<>();
    Set<String> unfinished = new LinkedHashSet<>();
    Set<Checksum> answers = new HashSet<>();
    for (int run = 0; run < runs; run++) {
      for (Map.Entry<String, List<String>> command : commands.entrySet()) {
        if (unfinished.contains(command.getKey())) {
          continue;
        }
        folders.deleteOutput();
        long start = System.nanoTime();
        Process process =
            new ProcessBuilder(command.getValue())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("run.log").toFile())
                .start();
        if (!process.waitFor(LIMIT_SECONDS, TimeUnit.SECONDS)) {
          process.destroyForcibly().waitFor();
          unfinished.add(command.getKey());
          continue;
        }
        if (process.exitValue() != 0) {
          throw new IOException(command.getKey() + " failed. See " + folder.resolve("run.log"));
        }
        times
            .computeIfAbsent(command.getKey(), unused -> new ArrayList<>())
            .add((System.nanoTime() - start) / 1e9);
        answers.add(Checksum.ofFolder(folders.output()));
      }
    }
    if (answers.size() != 1) {
      throw new IllegalStateException("The outputs differ: " + answers);
    }
    double ours = Report.median(times.values().iterator().next());
    System.out.println("| Job | Seconds | Ratio |\n|---|--:|--:|");
    times.forEach(
        (title, seconds) ->
            System.out.printf(
                Locale.ROOT,
                "| %s | %.1f | %.2fx |%n",
                title,
                Report.median(seconds),
                Report.median(seconds) / ours));
    unfinished.forEach(
        title ->
            System.out.printf(
                Locale.ROOT,
                "| %s | over %d | over %.0fx |%n",
                title,
                LIMIT_SECONDS,
                Math.floor(LIMIT_SECONDS / ours)));
  }

  void printPatterns() throws IOException {
    Path folder = Files.createDirectories(dir.resolve("jobs/matches"));
    double few = nanosAmong(100, folder);
    double many = nanosAmong(100_000, folder);
    System.out.printf(
        Locale.ROOT,
        "A lookup takes %.0f ns among 100 patterns, and %.0f ns among 100,000: %.1fx; at most 3x.%n",
        few,
        many,
        many / few);
  }

  private List<String> run(Path folder, String name, String job) throws IOException {
    return List.of(
        product.launcher().toString(),
        "run",
        Files.writeString(folder.resolve(name + ".yaml"), job).toString(),
        "-p",
        "2");
  }

  /**
   * Events name one address in each prefix. DuckDB gets the prefixes cut into disjoint ranges, and
   * each address as a number too.
   */
  private void write(Path folder, int events) throws IOException {
    List<Network> networks;
    try (var in =
        new BufferedReader(
            new InputStreamReader(new GZIPInputStream(Files.newInputStream(prefixes)), UTF_8))) {
      networks =
          in.lines().skip(1).map(line -> line.split("[./,]", -1)).map(MatchTimes::network).toList();
    }
    NavigableMap<Long, String> owners = new TreeMap<>(Map.of(0L, ""));
    for (Network network :
        networks.stream()
            .sorted(Comparator.comparingLong(one -> one.first() - one.last()))
            .toList()) {
      owners.put(network.last() + 1, owners.floorEntry(network.last() + 1).getValue());
      owners.put(network.first(), network.asn());
    }
    Files.write(
        folder.resolve("disjoint.csv"),
        owners.entrySet().stream()
            .filter(range -> !range.getValue().isEmpty())
            .map(
                range ->
                    range.getKey()
                        + ","
                        + (owners.higherKey(range.getKey()) - 1)
                        + ","
                        + range.getValue())
            .toList());
    var random = new SplittableRandom(1);
    long[] addresses =
        networks.stream()
            .mapToLong(network -> random.nextLong(network.first(), network.last() + 1))
            .distinct()
            .toArray();
    Files.write(
        folder.resolve("exact.csv"),
        Stream.concat(
                Stream.of("ip,asn"),
                Arrays.stream(addresses)
                    .mapToObj(ip -> dotted(ip) + "," + owners.floorEntry(ip).getValue()))
            .toList());
    try (Writer out = Files.newBufferedWriter(folder.resolve("events.jsonl"))) {
      for (int id = 0; id < events; id++) {
        long ip = addresses[random.nextInt(addresses.length)];
        out.write(
            "{\"id\":"
                + id
                + ",\"ip\":\""
                + dotted(ip)
                + "\",\"number\":"
                + ip
                + ",\"path\":\"/items/"
                + random.nextInt(100_000)
                + "\",\"bytes\":"
                + random.nextInt(50_000)
                + "}\n");
      }
    }
  }

  /** The best of several rounds, with probes spread over all patterns. */
  private static double nanosAmong(int patterns, Path folder) throws IOException {
    Path file =
        Files.write(
            folder.resolve("patterns.csv"),
            Stream.concat(
                    Stream.of("k"), IntStream.range(0, patterns).mapToObj(i -> "*." + domain(i)))
                .toList());
    var storage = new LocalStorage();
    var definition =
        new TableDefinition(
            "t",
            "t",
            ReadOptions.DEFAULT,
            null,
            Schema.NONE,
            List.of(FieldPath.of("k")),
            Matching.PLAIN.with(Match.GLOB),
            Validity.STATIC,
            null);
    LoadedTable table =
        TableLoader.load(
            storage,
            definition,
            new FileSet("/", file.toString()).list(storage),
            List.of(),
            Long.MAX_VALUE);
    List<Key> probes =
        new SplittableRandom(2)
            .ints(PROBES, 0, patterns)
            .mapToObj(i -> Key.of("www.eu." + domain(i)))
            .toList();
    double best = Double.MAX_VALUE;
    for (int round = 0; round < 8; round++) {
      long start = System.nanoTime();
      if (!probes.stream()
          .allMatch(
              probe -> Resolver.resolve(table, probe, 0, LookupOptions.DEFAULT).row() != null)) {
        throw new IllegalStateException("A probe missed");
      }
      best = Math.min(best, (double) (System.nanoTime() - start) / PROBES);
    }
    return best;
  }

  private static String domain(int number) {
    return Integer.toString(number * 7919, 36)
        + "-shop".substring(0, number % 6)
        + (number % 3 == 0 ? ".com" : ".example.org");
  }

  private static Network network(String[] fields) {
    long first =
        Arrays.stream(fields, 0, 4)
            .mapToLong(Long::parseLong)
            .reduce(0, (high, low) -> high << 8 | low);
    return new Network(first, first + (1L << (32 - Integer.parseInt(fields[4]))) - 1, fields[5]);
  }

  private static String dotted(long ip) {
    return (ip >> 24) + "." + (ip >> 16 & 255) + "." + (ip >> 8 & 255) + "." + (ip & 255);
  }
}
