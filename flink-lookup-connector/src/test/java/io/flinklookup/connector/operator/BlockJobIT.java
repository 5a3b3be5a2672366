package io.flinklookup.connector.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.connector.TestCluster;
import io.flinklookup.connector.serial.BlockSerializer;
import io.flinklookup.connector.serial.BlockType;
import io.flinklookup.connector.sink.PartFiles;
import io.flinklookup.connector.sink.StagedOutput;
import io.flinklookup.connector.source.BlockSource;
import io.flinklookup.connector.source.EventFiles;
import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.file.LocalStorage;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.read.FilePart;
import io.flinklookup.core.read.LineNumbers;
import io.flinklookup.core.read.ReadOptions;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.schema.Schema;
import io.flinklookup.core.step.Count;
import io.flinklookup.core.step.OnError;
import io.flinklookup.core.step.Tally;
import io.flinklookup.core.write.JsonLinesEncoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.state.CheckpointListener;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Collector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Blocks of events through whole Flink jobs. */
final class BlockJobIT {
  private static final int EVENTS = 60_000;
  private static final AtomicBoolean FAILED = new AtomicBoolean();
  private static final LineNumbers LINES = new LineNumbers(new LocalStorage());

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anEventCanLeaveItsBlockBeShuffledAndJoinAnother(boolean objectReuse) throws Exception {
    StreamExecutionEnvironment env =
        TestCluster.environment(3, Map.of("pipeline.object-reuse", "" + objectReuse));
    try (SharedTables.Lease rates = Rates.load(folder)) {
      DataStream<Block> regrouped =
          events(env)
              .transform("from", BlockType.INSTANCE, Rates.lookup(rates, "from", "rates.from"))
              .flatMap(BlockJobIT::detachAll, BlockType.INSTANCE)
              .keyBy(
                  event -> FieldPath.of("to").read(event.tape(), event.object(0)).toString(),
                  Types.STRING)
              .countWindow(4)
              .reduce(BlockJobIT::join);
      List<String> found =
          regrouped
              .transform("to", BlockType.INSTANCE, Rates.lookup(rates, "to", "rates.to"))
              .flatMap(BlockJobIT::describe, Types.STRING)
              .executeAndCollect(EVENTS + 1);

      assertThat(found.stream().sorted().toList())
          .isEqualTo(
              IntStream.range(0, EVENTS)
                  .mapToObj(i -> "events.jsonl:" + (i + 1) + " " + enriched(i))
                  .sorted()
                  .toList());
    }
  }

  @Test
  void aFailureLosesAndRepeatsNothing() throws Exception {
    FAILED.set(false);
    StreamExecutionEnvironment env =
        TestCluster.environment(
            2,
            Map.of(
                "execution.checkpointing.interval", "50ms",
                "restart-strategy.type", "fixed-delay",
                "restart-strategy.fixed-delay.delay", "0ms"));
    String out = folder.resolve("out").toString();
    try (SharedTables.Lease rates = Rates.load(folder);
        var staged = new StagedOutput(out, List.of(), false)) {
      events(env)
          .process(new IntakeFunction(OnError.FAIL, new FlinkStorage(), false), BlockType.INSTANCE)
          .transform("from", BlockType.INSTANCE, Rates.lookup(rates, "from", "rates.from"))
          .transform("to", BlockType.INSTANCE, Rates.lookup(rates, "to", "rates.to"))
          .map(new FailsOnceAfterACheckpoint(), BlockType.INSTANCE)
          .sinkTo(PartFiles.ofEvents(staged.targetOf(out), new JsonLinesEncoder()));
      staged.begin();
      JobExecutionResult result = env.execute();
      staged.publish();

      assertThat(FAILED).isTrue();
      assertThat(result.<Tally>getAccumulatorResult(IntakeFunction.NAME).get(Count.READ))
          .isEqualTo(EVENTS);
      assertThat(result.<Tally>getAccumulatorResult("step rates.to").get(Outcome.HIT))
          .isEqualTo(EVENTS);
    }
    List<String> written = new ArrayList<>();
    for (DataFile part : new FileSet("/", out).list(new LocalStorage())) {
      written.addAll(Files.readAllLines(Path.of(part.path())));
    }
    assertThat(written.stream().sorted().toList())
        .isEqualTo(IntStream.range(0, EVENTS).mapToObj(BlockJobIT::enriched).sorted().toList());
  }

  private DataStream<Block> events(StreamExecutionEnvironment env) throws IOException {
    Files.write(
        folder.resolve("events.jsonl"),
        IntStream.range(0, EVENTS).mapToObj(i -> fields(i) + "}").toList());
    var storage = new FlinkStorage();
    var input =
        new EventFiles(
            storage,
            new FileSet(folder.toString(), "events.jsonl").list(storage),
            ReadOptions.DEFAULT,
            Schema.NONE,
            null);
    List<FilePart> parts = input.parts(env.getParallelism());
    assertThat(parts).hasSizeGreaterThan(2);
    return env.fromSource(
        new BlockSource(input, parts), WatermarkStrategy.noWatermarks(), "events");
  }

  private static String fields(int i) {
    return "{\"id\": %d.0, \"from\":\"c%d\",\"to\":\"c%d\",\"time\":\"%s\""
        .formatted(i, i % 7, i % Rates.CURRENCIES, Rates.day(i % 9));
  }

  private static String enriched(int i) {
    return fields(i)
        + ",\"rates\":{\"from\":\"%s\",\"to\":\"%s\"}}"
            .formatted(Rates.rate(i % 7, i % 9), Rates.rate(i % Rates.CURRENCIES, i % 9));
  }

  private static void detachAll(Block events, Collector<Block> out) {
    for (int i = 0; i < events.size(); i++) {
      out.collect(events.detach(i));
    }
  }

  private static Block join(Block one, Block other) {
    Block joined = new BlockSerializer().copy(one);
    joined.add(other.json(0), other.position(0));
    return joined;
  }

  private static void describe(Block events, Collector<String> out) {
    for (int i = 0; i < events.size(); i++) {
      String source;
      synchronized (LINES) {
        source = LINES.describe(events.position(i));
      }
      out.collect(source + " " + events.json(i));
    }
  }

  /** Dawdles until a checkpoint has completed in the middle of the input, and then fails. */
  private static final class FailsOnceAfterACheckpoint
      implements MapFunction<Block, Block>, CheckpointListener {
    private static final long serialVersionUID = 1L;

    private int blocks;
    private int checkpointsSinceData;

    @Override
    public Block map(Block events) throws InterruptedException {
      blocks++;
      if (checkpointsSinceData > 1 && FAILED.compareAndSet(false, true)) {
        throw new IllegalStateException("a planned failure");
      }
      Thread.sleep(FAILED.get() ? 0 : 200);
      return events;
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) {
      checkpointsSinceData += blocks > 0 ? 1 : 0;
    }
  }
}
