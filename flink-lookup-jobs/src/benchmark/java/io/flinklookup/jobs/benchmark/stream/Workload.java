package io.flinklookup.jobs.benchmark.stream;

import java.io.Serializable;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.api.connector.source.util.ratelimit.RateLimiter;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * Events in order of time, and a table, of some {@link Shape}. Each record is a key, a time in
 * milliseconds and a number, in the type that suits the contestant.
 *
 * @param tableLast whether the table comes only after all events; otherwise it comes before them
 * @param paced whether events come slowly, so that their delay can be measured
 */
record Workload(Shape shape, int events, boolean tableLast, boolean paced) implements Serializable {
  static final int PARALLELISM = 2;

  private static final long PAUSE_NANOS = 500_000;
  private static final Map<Long, Long> SENT_AT = new ConcurrentHashMap<>();
  private static final CompletableFuture<Void> FIRST_STREAM_SENT = new CompletableFuture<>();
  private static final CompletableFuture<Void> EVENTS_FLOW = new CompletableFuture<>();
  private static final AtomicLong SUBTASKS_DONE = new AtomicLong();

  interface Maker<T> extends Serializable {
    T make(String key, long millis, long number);
  }

  /** An event's number is its id. */
  <T> DataStream<T> events(
      StreamExecutionEnvironment env, Maker<T> maker, TypeInformation<T> type) {
    long share = events / PARALLELISM;
    return env.fromSequence(0, share * PARALLELISM - 1)
        .map(
            index -> {
              // Each subtask reads one range of indexes, and all must move through time together.
              long id = index % share * PARALLELISM + index / share;
              if (tableLast) {
                noteEnd(index % share == share - 1);
              } else {
                FIRST_STREAM_SENT.join();
              }
              if (paced) {
                LockSupport.parkNanos(PAUSE_NANOS);
                SENT_AT.put(id, System.nanoTime());
              }
              if (id == 0) {
                EVENTS_FLOW.complete(null);
              }
              return maker.make(shape.keyOfEvent(id), id * Shape.SPAN_MILLIS / events, id);
            },
            type);
  }

  <T> DataStream<T> table(StreamExecutionEnvironment env, Maker<T> maker, TypeInformation<T> type) {
    var source =
        new DataGeneratorSource<T>(
            row -> {
              noteEnd(!tableLast && (row + 1) % (shape.rows() / PARALLELISM) == 0);
              return maker.make(shape.key(row), shape.effective(row), row);
            },
            shape.rows(),
            parallelism -> new Gate<>(tableLast),
            type);
    return env.fromSource(source, WatermarkStrategy.noWatermarks(), "table");
  }

  /**
   * What a contestant emits: a digest of an event's id and of its row's number; or, if paced, its
   * delay in nanoseconds.
   */
  long result(long id, long number) {
    if (paced) {
      return System.nanoTime() - SENT_AT.remove(id);
    }
    long mixed = (id * 0x9E3779B97F4A7C15L + number) * 0xBF58476D1CE4E5B9L;
    return mixed ^ (mixed >>> 31);
  }

  /** Done once the first event has been let go. */
  CompletableFuture<Void> eventsFlow() {
    return EVENTS_FLOW;
  }

  /** Lets the events go, where the table is no stream. */
  static void tableIsLoaded() {
    FIRST_STREAM_SENT.complete(null);
  }

  private static void noteEnd(boolean last) {
    if (last && SUBTASKS_DONE.incrementAndGet() == PARALLELISM) {
      FIRST_STREAM_SENT.complete(null);
    }
  }

  /** Holds a source back without blocking its checkpoints. */
  private record Gate<S extends SourceSplit>(boolean closed) implements RateLimiter<S> {
    @Override
    public CompletionStage<Void> acquire(int records) {
      return closed ? FIRST_STREAM_SENT : CompletableFuture.completedFuture(null);
    }
  }
}
