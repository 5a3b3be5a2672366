package io.flinklookup.jobs.benchmark.stream;

import java.io.Serializable;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * Events of a key and a time, one a millisecond, from a source that says it never ends.
 *
 * @param shape {@code mixed} (30% repeat a recent key), {@code hot} (one key) or {@code distinct}
 */
record Repeats(String shape, long events) implements Serializable {
  static final AtomicLong SENT = new AtomicLong();
  static final AtomicLong STEADY_FROM = new AtomicLong();
  static final CompletableFuture<Void> FLOWING = new CompletableFuture<>();
  static final double WARM_UP = 0.5;

  private static final int STRIDE = 1_000;
  private static final int REPEATS_REACH = 5_000;

  /** But for the mixed shape it outlasts the run, so that all contestants must give the same. */
  Duration window() {
    return shape.equals("mixed") ? Duration.ofMinutes(10) : Duration.ofMillis(2 * events);
  }

  <T> DataStream<T> stream(
      StreamExecutionEnvironment env, Workload.Maker<T> maker, TypeInformation<T> type) {
    return env.fromSource(new Endless(events), WatermarkStrategy.noWatermarks(), "events")
        .map(new Numbering<>(this, maker), type);
  }

  private long keyOf(long id) {
    if (!shape.equals("mixed")) {
      return shape.equals("hot") ? 0 : id;
    }
    long key = isRepeat(id) ? Math.max(0, id - 1 - (mix(id) >>> 40) % REPEATS_REACH) : id;
    while (isRepeat(key)) {
      key--;
    }
    return key;
  }

  private static boolean isRepeat(long id) {
    return id > 0 && (mix(id) >>> 8) % 10 < 3;
  }

  static long mix(long value) {
    long mixed = (value + 1) * 0x9E3779B97F4A7C15L;
    return (mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L;
  }

  private static final class Endless extends NumberSequenceSource {
    private static final long serialVersionUID = 1L;

    Endless(long events) {
      super(1, events);
    }

    @Override
    public Boundedness getBoundedness() {
      return Boundedness.CONTINUOUS_UNBOUNDED;
    }
  }

  /** Subtasks draw their ids from one counter, so that they move through time together. */
  private static final class Numbering<T> implements MapFunction<Long, T> {
    private static final long serialVersionUID = 1L;

    private final Repeats repeats;
    private final Workload.Maker<T> maker;
    private long next;

    Numbering(Repeats repeats, Workload.Maker<T> maker) {
      this.repeats = repeats;
      this.maker = maker;
    }

    @Override
    public T map(Long unused) {
      if (next % STRIDE == 0) {
        next = SENT.getAndAdd(STRIDE);
        FLOWING.complete(null);
        if (next >= repeats.events() * WARM_UP) {
          STEADY_FROM.compareAndSet(0, System.nanoTime());
        }
      }
      long key = repeats.keyOf(next);
      return maker.make("E" + (1_000_000_000 + key), next++, key);
    }
  }
}
