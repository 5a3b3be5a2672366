package io.flinklookup.connector.datastream;

import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.connector.TestCluster;
import io.flinklookup.connector.datastream.StreamTable.Placement;
import io.flinklookup.core.match.Match;
import io.flinklookup.core.model.NaiveMatch;
import io.flinklookup.core.model.NaiveTable;
import io.flinklookup.core.resolver.Direction;
import io.flinklookup.core.table.History;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.state.CheckpointListener;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.function.SerializableFunction;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Every place where a table can live gives the naive model's answers, however the streams
 * interleave.
 */
final class ContractIT {
  private static final int SPAN = 40;
  private static final int DISORDER = 5;
  private static final AtomicBoolean FAILED = new AtomicBoolean();

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "1, CHANGES, STREAMING, hashmap, false, EXACT, BACKWARD",
    "2, CHANGES, STREAMING, rocksdb, false, EXACT, BACKWARD",
    "3, CHANGES, STREAMING, rocksdb, true, EXACT, BACKWARD",
    "4, CHANGES, BATCH, hashmap, false, EXACT, BACKWARD",
    "5, SNAPSHOTS, STREAMING, rocksdb, false, EXACT, BACKWARD",
    "6, SNAPSHOTS, STREAMING, hashmap, true, EXACT, BACKWARD",
    "7, SNAPSHOTS, BATCH, hashmap, false, EXACT, BACKWARD",
    "8, CHANGES, STREAMING, hashmap, true, RANGE, BACKWARD",
    "9, SNAPSHOTS, STREAMING, hashmap, false, RANGE, FORWARD",
    "10, CHANGES, STREAMING, hashmap, false, CIDR, NEAREST",
    "11, SNAPSHOTS, BATCH, hashmap, false, CIDR, BACKWARD",
    "12, CHANGES, STREAMING, hashmap, false, GLOB, FORWARD",
    "13, SNAPSHOTS, STREAMING, hashmap, true, GLOB, BACKWARD",
    "14, SNAPSHOTS, STREAMING, rocksdb, false, EXACT, NEAREST"
  })
  void allPlacementsAgreeWithTheModel(
      long seed,
      History history,
      String mode,
      String backend,
      boolean fails,
      Match match,
      Direction direction)
      throws Exception {
    FAILED.set(!fails);
    var random = new Random(seed);
    Map<String, String> options =
        new HashMap<>(Map.of("execution.runtime-mode", mode, "state.backend.type", backend));
    if (mode.equals("STREAMING")) {
      options.putAll(
          Map.of(
              "execution.checkpointing.interval", "100ms",
              "execution.checkpointing.dir", folder.toUri().toString(),
              "pipeline.auto-watermark-interval", "1ms",
              "restart-strategy.type", "fixed-delay",
              "restart-strategy.fixed-delay.delay", "0ms"));
    }
    StreamExecutionEnvironment env = TestCluster.environment(2 + random.nextInt(2), options);
    List<NaiveTable.Line> lines =
        IntStream.range(0, 100)
            .mapToObj(i -> NaiveTable.randomLine(random, history, 8, SPAN, "" + i))
            .toList();
    NaiveMatch keys = NaiveMatch.random(random, match, 8);
    List<Probe> probes =
        IntStream.range(0, 500)
            .mapToObj(
                i ->
                    new Probe(i, keys.probe(i % NaiveMatch.PROBES), random.nextLong(-5, SPAN + 10)))
            .toList();
    long offset = random.nextLong(-3, 4);
    long maxAge = random.nextLong(5, 20);
    boolean inclusive = random.nextBoolean();

    DataStream<Probe> events = paced(env.fromData(probes), 1).rebalance();
    var asked = new Asked(events, offset, maxAge, inclusive, direction);
    StreamTable<Entry> live =
        Entry.table(rows(env, lines, history, random), history, entry -> keys.partsOf(entry.key()))
            .match(match)
            .delay(Duration.ofSeconds(DISORDER + 1));
    List<String> found =
        asked
            .in(files(lines, history, keys), "loaded", row -> row.getString("v"))
            .union(
                asked.in(live, "broadcast", Entry::value),
                asked.in(
                    live.placement(match == Match.EXACT ? Placement.KEYED : Placement.BROADCAST),
                    "keyed",
                    Entry::value))
            .map(new FailsOnce())
            .executeAndCollect(10_000);

    var model = new NaiveTable(history, lines, false);
    assertThat(FAILED).isTrue();
    assertThat(found.stream().map(line -> line.split(" ", 3)).map(line -> line[0] + line[1]))
        .hasSize(3 * probes.size())
        .doesNotHaveDuplicates();
    for (String line : found) {
      String[] parts = line.split(" ", 3);
      Probe probe = probes.get(Integer.parseInt(parts[1]));
      String expected =
          keys.answer(
              probe.id() % NaiveMatch.PROBES,
              key -> model.answer(key, probe.time() + offset, maxAge, inclusive, direction));
      // A live table cannot know of rows that are still to come, and so may name another miss.
      boolean streamed = !parts[0].equals("loaded");
      if (streamed && direction != Direction.BACKWARD && !expected.startsWith("hit")) {
        assertThat(parts[2]).as(line).isIn("not-found", "not-yet", "deleted", "too-old");
      } else {
        boolean unknowable = streamed && expected.equals("not-yet") && history == History.CHANGES;
        assertThat(parts[2])
            .as(line)
            .isIn(unknowable ? List.of(expected, "not-found") : List.of(expected));
      }
    }
  }

  private record Asked(
      DataStream<Probe> events, long offset, long maxAge, boolean inclusive, Direction direction) {
    <R> DataStream<String> in(
        LookupTable<R> table, String place, SerializableFunction<R, String> value) {
      return Lookup.of(events, Probe::key)
          .in(table)
          .time(Probe::instant)
          .offset(Duration.ofSeconds(offset))
          .maxAge(Duration.ofSeconds(maxAge))
          .inclusive(inclusive)
          .direction(direction)
          .heldHeap(MemorySize.parse("4kb"))
          .join(
              (probe, result) ->
                  place
                      + " "
                      + probe.id()
                      + " "
                      + result.outcome().label()
                      + (result.isHit() ? " " + value.apply(result.row()) : ""));
    }
  }

  private FileTable files(List<NaiveTable.Line> lines, History history, NaiveMatch keys)
      throws IOException {
    Path file = Files.writeString(folder.resolve("t.csv"), keys.csv(lines));
    FileTable table =
        LookupTable.files(file.toString())
            .key(keys.columns().toArray(String[]::new))
            .match(keys.match())
            .take("v");
    var effective = FileTable.Time.of("t", "epoch-seconds", ZoneOffset.UTC);
    return history == History.SNAPSHOTS
        ? table.snapshots(effective)
        : table
            .changes(effective)
            .until(FileTable.Time.of("until", "epoch-seconds", ZoneOffset.UTC), false)
            .deletedWhen("op", "D");
  }

  /** The rows nearly in order of time, with a watermark that trusts the latest. */
  private static DataStream<Entry> rows(
      StreamExecutionEnvironment env, List<NaiveTable.Line> lines, History history, Random random) {
    NavigableMap<Double, Entry> arrivals = new TreeMap<>();
    for (NaiveTable.Line line : lines) {
      Entry.Kind kind = line.deleted() ? Entry.Kind.DELETION : Entry.Kind.ROW;
      arrivals.put(
          line.effective() + random.nextDouble(DISORDER),
          new Entry(
              kind,
              line.key(),
              line.effective(),
              line.until(),
              line.source(),
              Long.parseLong(line.source())));
      if (history == History.SNAPSHOTS) {
        arrivals.put(
            (double) line.effective() + DISORDER,
            Entry.of(Entry.Kind.SNAPSHOT_END, line.effective()));
      }
    }
    DataStream<Entry> rows =
        paced(env.fromData(List.copyOf(arrivals.values())), 10)
            .assignTimestampsAndWatermarks(
                WatermarkStrategy.<Entry>forMonotonousTimestamps()
                    .withTimestampAssigner((entry, unused) -> entry.time() * 1000));
    return history == History.SNAPSHOTS ? rows : rows.shuffle().filter(entry -> true);
  }

  private static <T> DataStream<T> paced(DataStream<T> stream, long millis) {
    return stream
        .filter(
            element -> {
              Thread.sleep(millis);
              return true;
            })
        .setParallelism(1);
  }

  private static final class FailsOnce implements MapFunction<String, String>, CheckpointListener {
    private static final long serialVersionUID = 1L;

    private int seen;
    private boolean checkpointed;

    @Override
    public String map(String answer) {
      seen++;
      if (checkpointed && FAILED.compareAndSet(false, true)) {
        throw new IllegalStateException("a planned failure");
      }
      return answer;
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) {
      checkpointed = seen > 0;
    }
  }
}
