package io.flinklookup.connector.datastream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.flinklookup.connector.TestCluster;
import io.flinklookup.connector.sink.PartFiles;
import io.flinklookup.core.dedup.DedupRules;
import io.flinklookup.core.model.NaiveDedup;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.state.CheckpointListener;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.source.legacy.SourceFunction;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.util.OutputTag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Unbounded jobs whose committed output is compared with the naive model's, across failures and
 * rescales.
 */
final class DedupIT {
  private static final int DISORDER = 8;
  private static final OutputTag<Probe> DUPLICATES = new OutputTag<>("duplicates") {};
  private static final OutputTag<Rejected<Probe>> REJECTS = new OutputTag<>("rejects") {};
  private static final AtomicInteger ALLOWED = new AtomicInteger();
  private static final AtomicInteger SENT = new AtomicInteger();
  private static final AtomicBoolean FAILS = new AtomicBoolean();

  @TempDir Path folder;
  private String backend = "hashmap";

  @ParameterizedTest
  @CsvSource({
    "1, EVENT_TIME, hashmap, false",
    "2, EVENT_TIME, rocksdb, true",
    "3, ARRIVAL, hashmap, true",
    "4, ARRIVAL, rocksdb, false"
  })
  void eachSurvivorIsCommittedOnceThroughAFailureAndTwoRescales(
      long seed, DedupRules.Order order, String state, boolean extend) throws Exception {
    backend = state;
    var random = new Random(seed);
    int within = 3 + random.nextInt(10);
    List<NaiveDedup.Event> events = NaiveDedup.randomEvents(random, 1_500, 40, DISORDER);
    List<Probe> probes =
        events.stream().map(event -> new Probe(event.id(), event.key(), event.time())).toList();
    Function<DataStream<Probe>, SingleOutputStreamOperator<Probe>> step =
        stream ->
            reporting(Dedup.of(stream, Probe::key))
                .order(order)
                .extend(extend)
                .heldHeap(MemorySize.parse("1kb"))
                .within(Duration.ofSeconds(within));
    String first = run(probes, 400, step, 2, null, false);
    FAILS.set(true);
    String second = run(probes, 1_100, step, 3, first, false);
    assertThat(FAILS).isFalse();
    run(probes, 1_500, step, 1, second, true);

    var model = new NaiveDedup(within, extend);
    List<Integer> expected =
        order == DedupRules.Order.ARRIVAL ? model.byArrival(events) : model.byEventTime(events);
    assertThat(committed())
        .containsExactlyInAnyOrderElementsOf(
            events.stream()
                .map(
                    event ->
                        (expected.contains(event.id()) ? "passed " : "duplicate ") + event.id())
                .toList());
  }

  @Test
  void aWiderWindowKeepsTheStateAndAnotherKeyIsRefused() throws Exception {
    List<Probe> probes =
        List.of(
            new Probe(0, "7", 9),
            new Probe(1, "7", 11),
            new Probe(2, "8", 21),
            new Probe(3, "7", 25),
            new Probe(4, "7", 100),
            new Probe(5, "9", 1));
    String savepoint =
        run(
            probes,
            3,
            stream -> reporting(Dedup.of(stream, Probe::key)).within(Duration.ofSeconds(10)),
            2,
            null,
            false);
    assertThatThrownBy(
            () ->
                run(
                    probes,
                    6,
                    stream -> reporting(Dedup.of(stream, Probe::id)).within(Duration.ofSeconds(10)),
                    2,
                    savepoint,
                    true))
        .hasStackTraceContaining("its key has changed")
        .hasStackTraceContaining("To start it afresh");
    run(
        probes,
        6,
        stream -> reporting(Dedup.of(stream, Probe::key)).within(Duration.ofSeconds(20)),
        2,
        savepoint,
        true);
    assertThat(committed())
        .containsExactlyInAnyOrder(
            "passed 0", "duplicate 1", "passed 2", "duplicate 3", "passed 4", "late 5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"STREAMING", "BATCH"})
  void inBoundedInputNothingIsLate(String mode) throws Exception {
    List<NaiveDedup.Event> events =
        new ArrayList<>(NaiveDedup.randomEvents(new Random(5), 2_000, 30, 3));
    List<Integer> expected = new NaiveDedup(7, false).byEventTime(events);
    Collections.shuffle(events, new Random(6));
    DataStream<Probe> stream =
        TestCluster.environment(2, Map.of("execution.runtime-mode", mode))
            .fromData(
                events.stream()
                    .map(event -> new Probe(event.id(), event.key(), event.time()))
                    .toList())
            .assignTimestampsAndWatermarks(
                WatermarkStrategy.<Probe>forGenerator(unused -> new EachEvent())
                    .withTimestampAssigner((probe, unused) -> probe.time() * 1000));
    assertThat(
            Dedup.of(stream, Probe::key)
                .heldHeap(MemorySize.parse("8kb"))
                .within(Duration.ofSeconds(7))
                .map(Probe::id)
                .executeAndCollect(3_000))
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  private static Dedup<Probe> reporting(Dedup<Probe> dedup) {
    return dedup.uid("dedup").sideOutputDuplicates(DUPLICATES).sideOutputRejects(REJECTS);
  }

  /** Runs until so many events have been sent, and returns the savepoint. */
  private String run(
      List<Probe> probes,
      int upTo,
      Function<DataStream<Probe>, SingleOutputStreamOperator<Probe>> step,
      int parallelism,
      String savepoint,
      boolean drain)
      throws Exception {
    Map<String, String> options =
        new HashMap<>(
            Map.of(
                "pipeline.auto-generate-uids",
                "false",
                "state.backend.type",
                backend,
                "execution.checkpointing.interval",
                "100ms",
                "execution.checkpointing.dir",
                folder.resolve("state").toUri().toString(),
                "restart-strategy.type",
                "fixed-delay",
                "restart-strategy.fixed-delay.delay",
                "0ms"));
    if (savepoint != null) {
      options.put("execution.state-recovery.path", savepoint);
    }
    ALLOWED.set(upTo);
    SENT.set(0);
    StreamExecutionEnvironment env = TestCluster.environment(parallelism, options);
    SingleOutputStreamOperator<Probe> passed =
        step.apply(
            env.addSource(new Replayed(probes), TypeInformation.of(Probe.class)).uid("events"));
    passed
        .map(probe -> "passed " + probe.id())
        .uid("passed")
        .union(
            passed
                .getSideOutput(DUPLICATES)
                .map(probe -> "duplicate " + probe.id())
                .uid("duplicates"),
            passed
                .getSideOutput(REJECTS)
                .map(reject -> reject.outcome().label() + " " + reject.event().id())
                .uid("rejects"))
        .map(line -> line.getBytes(UTF_8))
        .uid("bytes")
        .sinkTo(PartFiles.ofNotices(folder.resolve("out").toString()))
        .uid("out");
    JobClient job = env.executeAsync();
    CompletableFuture<JobExecutionResult> result = job.getJobExecutionResult();
    for (int tries = 1_200; ; tries--) {
      assertThat(tries).isPositive();
      Thread.sleep(50);
      if (result.isCompletedExceptionally()) {
        result.get();
      }
      if (SENT.get() == upTo && !FAILS.get()) {
        String stopped =
            job.stopWithSavepoint(
                    drain,
                    folder.resolve("state").toUri().toString(),
                    SavepointFormatType.CANONICAL)
                .exceptionally(notYetRunning -> null)
                .get();
        if (stopped != null) {
          return stopped;
        }
      }
    }
  }

  private List<String> committed() throws IOException {
    List<String> lines = new ArrayList<>();
    try (DirectoryStream<Path> parts = Files.newDirectoryStream(folder.resolve("out"), "part-*")) {
      for (Path part : parts) {
        lines.addAll(Files.readAllLines(part));
      }
    }
    return lines;
  }

  private static final class EachEvent implements WatermarkGenerator<Probe> {
    @Override
    public void onEvent(Probe probe, long timestamp, WatermarkOutput out) {
      out.emitWatermark(new org.apache.flink.api.common.eventtime.Watermark(timestamp));
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput out) {}
  }

  /**
   * Sends its events up to {@link #ALLOWED}, and when told to, fails some way past a checkpoint.
   */
  private static final class Replayed
      implements SourceFunction<Probe>, CheckpointedFunction, CheckpointListener {
    private static final long serialVersionUID = 1L;
    private final List<Probe> probes;
    private transient ListState<Integer> stored;
    private int next;
    private volatile int failAt = -1;
    private volatile boolean cancelled;

    Replayed(List<Probe> probes) {
      this.probes = probes;
    }

    @Override
    public void run(SourceContext<Probe> out) throws InterruptedException {
      while (!cancelled) {
        Thread.sleep(1);
        if (failAt >= 0 && next >= failAt && FAILS.compareAndSet(true, false)) {
          SENT.set(0);
          throw new IllegalStateException("a planned failure");
        }
        synchronized (out.getCheckpointLock()) {
          if (next < ALLOWED.get()) {
            Probe probe = probes.get(next++);
            out.collectWithTimestamp(probe, probe.time() * 1000);
            out.emitWatermark(new Watermark((probe.time() - DISORDER) * 1000 - 1));
          }
        }
        SENT.set(next);
      }
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) {
      if (FAILS.get() && failAt < 0) {
        failAt = Math.min(next + 30, ALLOWED.get());
      }
    }

    @Override
    public void initializeState(FunctionInitializationContext context) throws Exception {
      stored =
          context
              .getOperatorStateStore()
              .getListState(new ListStateDescriptor<>("next", Types.INT));
      stored.get().forEach(number -> next = number);
    }

    @Override
    public void snapshotState(FunctionSnapshotContext context) throws Exception {
      stored.update(List.of(next));
    }

    @Override
    public void cancel() {
      cancelled = true;
    }
  }
}
