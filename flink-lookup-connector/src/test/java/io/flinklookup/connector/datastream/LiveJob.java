package io.flinklookup.connector.datastream;

import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.connector.TestCluster;
import io.flinklookup.connector.datastream.StreamTable.Placement;
import io.flinklookup.core.live.LateRow;
import io.flinklookup.core.table.History;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.functions.source.legacy.SourceFunction;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/** An unbounded job whose two inputs a test plays by hand. Its output is lines of text. */
final class LiveJob implements AutoCloseable {
  private static final OutputTag<Rejected<Probe>> REJECTS = new OutputTag<>("rejects") {};
  private static final OutputTag<LateRow> LATE = new OutputTag<>("late") {};
  private static final Map<String, BlockingQueue<Object>> QUEUES = new ConcurrentHashMap<>();

  private final String id = UUID.randomUUID().toString();
  private final Path folder;
  private JobClient client;

  History history = History.CHANGES;

  /** If set, the whole of a table that ends. */
  List<Entry> finite;

  UnaryOperator<StreamTable<Entry>> table = UnaryOperator.identity();
  UnaryOperator<Lookup.Joinable<Probe, Entry>> lookup = UnaryOperator.identity();

  LiveJob(Path folder) {
    this.folder = folder;
  }

  /** Stands for idleness among what is played. */
  enum Idle {
    IDLE
  }

  static Watermark watermark(long second) {
    return new Watermark(second * 1000);
  }

  void start(Placement placement, int parallelism, String savepoint) throws Exception {
    Map<String, String> options = new HashMap<>();
    options.put("pipeline.auto-generate-uids", "false");
    options.put("execution.buffer-timeout.interval", "1ms");
    options.put("state.backend.type", placement == Placement.KEYED ? "rocksdb" : "hashmap");
    if (savepoint != null) {
      options.put("execution.state-recovery.path", savepoint);
    }
    StreamExecutionEnvironment env = TestCluster.environment(parallelism, options);
    DataStream<Entry> rows =
        (finite == null
                ? env.addSource(new Played<Entry>(id + "table"), TypeInformation.of(Entry.class))
                : env.fromData(finite))
            .uid("rows");
    DataStream<Probe> events =
        env.addSource(new Played<Probe>(id + "events"), TypeInformation.of(Probe.class))
            .uid("events");
    SingleOutputStreamOperator<String> answers =
        lookup
            .apply(
                Lookup.of(events, Probe::key)
                    .in(table.apply(Entry.table(rows, history).placement(placement))))
            .uid("lookup")
            .sideOutputRejects(REJECTS)
            .sideOutputLateRows(LATE)
            .join(
                (probe, result) ->
                    probe.key()
                        + "="
                        + (result.isHit() ? result.row().value() : result.outcome().label())
                        + (result.stale() ? " stale" : ""));
    answers
        .union(
            answers
                .getSideOutput(REJECTS)
                .map(reject -> reject.event().key() + " rejected " + reject.outcome().label())
                .uid("rejects"),
            answers
                .getSideOutput(LATE)
                .map(
                    late ->
                        "late "
                            + late.key()
                            + " "
                            + late.from().getEpochSecond()
                            + " to "
                            + late.through().getEpochSecond())
                .uid("late"))
        .process(new Recorded(id + "out"))
        .uid("out")
        .sinkTo(new DiscardingSink<>())
        .uid("sink");
    client = env.executeAsync();
    // Flink refuses a savepoint until every task runs.
    for (int tries = 200; savepoint().handle((path, refusal) -> refusal != null).get(); tries--) {
      assertThat(tries).isPositive();
      Thread.sleep(50);
    }
  }

  /** Plays entries, watermarks and idleness, and waits until the source has emitted them. */
  void table(Object... played) throws InterruptedException {
    play("table", played);
  }

  void events(Object... played) throws InterruptedException {
    play("events", played);
  }

  /** The next lines, in any order. */
  void expect(String... lines) throws InterruptedException {
    List<Object> found = new ArrayList<>();
    while (found.size() < lines.length && !found.contains(null)) {
      found.add(queue(id + "out").poll(20, TimeUnit.SECONDS));
    }
    assertThat(found).containsExactlyInAnyOrder((Object[]) lines);
  }

  /**
   * A savepoint flushes both inputs through the job, so whatever was due has come out by its end.
   */
  void expectNothing() throws Exception {
    savepoint().get();
    assertThat(queue(id + "out")).isEmpty();
  }

  String stop(boolean drain) throws Exception {
    String savepoint =
        client
            .stopWithSavepoint(drain, folder.toUri().toString(), SavepointFormatType.CANONICAL)
            .get();
    client = null;
    return savepoint;
  }

  @Override
  public void close() {
    if (client != null) {
      client.cancel().join();
    }
  }

  private CompletableFuture<String> savepoint() {
    return client.triggerSavepoint(folder.toUri().toString(), SavepointFormatType.CANONICAL);
  }

  private void play(String input, Object... played) throws InterruptedException {
    var emitted = new CountDownLatch(1);
    queue(id + input).addAll(List.of(played));
    queue(id + input).add(emitted);
    assertThat(emitted.await(30, TimeUnit.SECONDS)).isTrue();
  }

  private static BlockingQueue<Object> queue(String name) {
    return QUEUES.computeIfAbsent(name, unused -> new LinkedBlockingQueue<>());
  }

  private static final class Played<T> implements SourceFunction<T> {
    private static final long serialVersionUID = 1L;

    private final String queue;
    private volatile boolean cancelled;

    Played(String queue) {
      this.queue = queue;
    }

    @Override
    @SuppressWarnings("unchecked")
    public void run(SourceContext<T> out) throws InterruptedException {
      while (!cancelled) {
        Object next = queue(queue).poll(5, TimeUnit.MILLISECONDS);
        if (next instanceof CountDownLatch emitted) {
          emitted.countDown();
        } else if (next instanceof Watermark mark) {
          out.emitWatermark(mark);
        } else if (next == Idle.IDLE) {
          out.markAsTemporarilyIdle();
        } else if (next != null) {
          out.collectWithTimestamp(
              (T) next,
              1000 * (next instanceof Probe probe ? probe.time() : ((Entry) next).time()));
        }
      }
    }

    @Override
    public void cancel() {
      cancelled = true;
    }
  }

  /** Adds each line's timestamp, and says so if the watermark had passed it. */
  private static final class Recorded extends ProcessFunction<String, String> {
    private static final long serialVersionUID = 1L;

    private final String queue;

    Recorded(String queue) {
      this.queue = queue;
    }

    @Override
    public void processElement(String line, Context context, Collector<String> out) {
      Long time = context.timestamp();
      queue(queue)
          .add(
              time == null
                  ? line
                  : line
                      + " @"
                      + time / 1000
                      + (time <= context.timerService().currentWatermark() ? " behind" : ""));
    }
  }
}
