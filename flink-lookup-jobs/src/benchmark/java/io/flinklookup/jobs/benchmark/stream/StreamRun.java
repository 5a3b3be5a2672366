package io.flinklookup.jobs.benchmark.stream;

import io.flinklookup.connector.datastream.StreamTable.Placement;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.flink.api.common.functions.RichFilterFunction;
import org.apache.flink.runtime.checkpoint.CheckpointStatsSnapshot;
import org.apache.flink.runtime.checkpoint.CheckpointStatsStatus;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;

/**
 * One contestant in a process of its own. Takes its join, its state backend, the number of events,
 * flat-out or paced, a shape, and a folder. Prints steady events a second, a checksum, and the
 * checkpoints' number, size and pause; or, if paced, the median and 99th percentile of the delay.
 */
public final class StreamRun {

  private static final AtomicLong COUNT = new AtomicLong();
  private static final AtomicLong CHECKSUM = new AtomicLong();
  private static final AtomicLong STEADY_FROM = new AtomicLong();
  private static final AtomicLong STEADY_UNTIL = new AtomicLong();

  private static final Queue<Long> DELAYS = new ConcurrentLinkedQueue<>();

  private StreamRun() {}

  public static void main(String[] args) throws Exception {
    var work =
        new Workload(
            Shape.valueOf(args[4]),
            Integer.parseInt(args[2]),
            args[0].equals("delayed"),
            args[3].equals("paced"));
    Path folder = Path.of(args[5]);
    var harness = new Harness(args[1], folder);
    StreamExecutionEnvironment env = harness.environment();
    DataStream<Long> digests =
        switch (args[0]) {
          case "sql", "sql-at", "sql-join", "sql-hash-map", "sql-jdbc" ->
              new SqlJoins(env, work, folder).of(args[0]);
          case "loaded" -> Joins.loaded(env, work, folder);
          case "keyed" -> Joins.live(env, work, Placement.KEYED);
          default -> Joins.live(env, work, Placement.BROADCAST);
        };
    (work.paced() ? digests.filter(delay -> DELAYS.add(delay)) : digests)
        .filter(new Meter(work.events()))
        .sinkTo(new DiscardingSink<>());
    CheckpointStatsSnapshot checkpoints = harness.run(env, work.eventsFlow(), () -> {});
    if (work.paced()) {
      printDelays();
    } else {
      print(work, checkpoints);
    }
    System.exit(0);
  }

  private static void printDelays() {
    List<Long> steady =
        DELAYS.stream().skip((long) (DELAYS.size() * Meter.WARM_UP)).sorted().toList();
    System.out.println(steady.get(steady.size() / 2) + " " + steady.get(steady.size() * 99 / 100));
  }

  private static void print(Workload work, CheckpointStatsSnapshot checkpoints) {
    long pause =
        checkpoints.getHistory().getCheckpoints().stream()
            .filter(checkpoint -> checkpoint.getStatus() == CheckpointStatsStatus.COMPLETED)
            .flatMap(checkpoint -> checkpoint.getAllTaskStateStats().stream())
            .mapToLong(task -> task.getSummaryStats().getSyncCheckpointDurationStats().getMaximum())
            .max()
            .orElse(0);
    double perSecond =
        work.events() * (1 - Meter.WARM_UP) * 1e9 / (STEADY_UNTIL.get() - STEADY_FROM.get());
    System.out.printf(
        "%d %d/%x %d %d %d%n",
        (long) perSecond,
        COUNT.get(),
        CHECKSUM.get(),
        checkpoints.getCounts().getNumberOfCompletedCheckpoints(),
        checkpoints.getSummaryStats().getStateSizeStats().getMaximum(),
        pause);
  }

  /** Adds the digests up, and notes when the warm-up's events, and then all, have come out. */
  private static final class Meter extends RichFilterFunction<Long> {
    private static final long serialVersionUID = 1L;
    private static final double WARM_UP = 0.3;
    private static final int STRIDE = 1_000;

    private final int events;
    private long sum;
    private int pending;

    Meter(int events) {
      this.events = events;
    }

    @Override
    public boolean filter(Long digest) {
      sum += digest;
      if (++pending == STRIDE) {
        STEADY_UNTIL.set(System.nanoTime());
        close();
      }
      return false;
    }

    @Override
    public void close() {
      if (COUNT.addAndGet(pending) >= events * WARM_UP) {
        STEADY_FROM.compareAndSet(0, System.nanoTime());
      }
      CHECKSUM.addAndGet(sum);
      sum = 0;
      pending = 0;
    }
  }
}
