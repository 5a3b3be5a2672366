package io.flinklookup.connector.datastream;

import io.flinklookup.core.live.LateRow;
import io.flinklookup.core.resolver.Direction;
import io.flinklookup.core.resolver.LookupOptions;
import io.flinklookup.core.resolver.LookupTime;
import io.flinklookup.core.step.OnMiss;
import io.flinklookup.core.time.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.function.Consumer;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.OutputTag;
import org.apache.flink.util.Preconditions;
import org.apache.flink.util.function.SerializableFunction;
import org.jspecify.annotations.Nullable;

/**
 * Enriches a stream with the rows that were in effect when each event happened.
 *
 * <pre>{@code
 * var rates = LookupTable.changes(rateStream, Rate::currency, Rate::time);
 * SingleOutputStreamOperator<Priced> priced =
 *     Lookup.of(trades, Trade::currency).in(rates).join((trade, result) -> ...);
 * }</pre>
 *
 * @param <T> the type of the events
 */
public final class Lookup<T> {
  private final LookupSettings<T> settings;

  private Lookup(LookupSettings<T> settings) {
    this.settings = settings;
  }

  /**
   * Starts a lookup. See {@link LookupTable} for what a key can be; a null key is {@code no-key}.
   */
  public static <T> Lookup<T> of(DataStream<T> events, SerializableFunction<T, ?> key) {
    return new Lookup<>(new LookupSettings<>(events, key));
  }

  /**
   * Starts a lookup of up to 10,000 keys for each event. {@link LookupResult#each} has their
   * answers.
   */
  public static <T> Lookup<T> ofEach(
      DataStream<T> events, SerializableFunction<T, ? extends @Nullable Collection<?>> keys) {
    var settings = new LookupSettings<>(events, keys);
    settings.each = true;
    return new Lookup<>(settings);
  }

  /**
   * Starts a lookup of each set position of a bitmap, lowest first: a number, or text in decimal or
   * after {@code 0x}. {@link LookupResult#each} has their answers.
   */
  public static <T> Lookup<T> ofBits(DataStream<T> events, SerializableFunction<T, ?> bitmap) {
    var settings = new LookupSettings<>(events, bitmap);
    settings.bits = true;
    return new Lookup<>(settings);
  }

  public <R> Joinable<T, R> in(LookupTable<R> table) {
    return new Joinable<>(settings, table);
  }

  /** What an event gets when its wait for a live table has run out. */
  public enum OnTimeout {
    /** It is rejected as {@code incomplete}. */
    REJECT,
    /** The best known answer, marked as stale. */
    STALE
  }

  /**
   * A lookup with its table. It is immutable: each setting returns a new one.
   *
   * @param <T> the type of the events
   * @param <R> the type of the table's rows
   */
  public static final class Joinable<T, R> {
    private final LookupSettings<T> settings;
    private final LookupTable<R> table;

    private Joinable(LookupSettings<T> settings, LookupTable<R> table) {
      this.settings = settings;
      this.table = table;
    }

    /**
     * Takes an event's time from the event; null is {@code no-time}. Default: the record's
     * timestamp.
     */
    public Joinable<T, R> time(SerializableFunction<T, @Nullable Instant> time) {
      return with(copy -> copy.time = time);
    }

    /**
     * Adds to the event's time: a negative offset looks into the past, a positive one waits for the
     * future.
     */
    public Joinable<T, R> offset(Duration offset) {
      return at(new LookupTime.OfEvent(offset.toNanos()));
    }

    /** Reads the table at one instant for all events. */
    public Joinable<T, R> asOf(Instant instant) {
      Preconditions.checkArgument(
          Times.isInstant(Times.of(instant)), "asOf must be from 1678 to 2261");
      return at(new LookupTime.Fixed(Times.of(instant)));
    }

    /**
     * Reads the newest data: a file table at its latest effective time; a live table at the job's
     * first start, or at the event's time if that is later. On a live table, a replay may answer
     * differently.
     */
    public Joinable<T, R> fullHistory() {
      return at(new LookupTime.Newest());
    }

    /** The greatest distance, inclusive, from a row's effective time to the lookup time. */
    public Joinable<T, R> maxAge(Duration age) {
      return with(copy -> copy.maxAge = LookupSettings.notNegative(age, "maxAge").toNanos());
    }

    /** False disregards whatever starts or ends exactly at the lookup time. Default: true. */
    public Joinable<T, R> inclusive(boolean inclusive) {
      return with(copy -> copy.inclusive = inclusive);
    }

    /** Default: backward. On a live table the others need {@link #maxAge}, and wait for it. */
    public Joinable<T, R> direction(Direction direction) {
      return with(copy -> copy.direction = direction);
    }

    /** Default: {@link OnMiss#KEEP}, under which the join function gets misses too. */
    public Joinable<T, R> onMiss(OnMiss onMiss) {
      return with(copy -> copy.onMiss = onMiss);
    }

    /** Whether misses are logged, at a limited rate. Default: false. */
    public Joinable<T, R> warn(boolean warn) {
      return with(copy -> copy.warn = warn);
    }

    /**
     * How long an event waits for an unbounded table, beyond the table's delay and a future offset.
     * The table's first load does not count. Default: five minutes, and then {@link
     * OnTimeout#REJECT}.
     */
    public Joinable<T, R> maxWait(Duration wait, OnTimeout then) {
      return with(
          copy -> {
            copy.maxWait = LookupSettings.notNegative(wait, "maxWait");
            copy.stale = then == OnTimeout.STALE;
          });
    }

    /**
     * The heap that waiting events may take in one subtask; the rest wait on disk. Default: a
     * sixty-fourth of the heap, and at least 32 MB.
     */
    public Joinable<T, R> heldHeap(MemorySize size) {
      return with(copy -> copy.heldHeapBytes = size.getBytes());
    }

    /**
     * Where rejected events go. Without it, the first of them fails the job, so that none vanishes.
     */
    public Joinable<T, R> sideOutputRejects(OutputTag<Rejected<T>> tag) {
      return with(copy -> copy.rejects = copy.events.getExecutionEnvironment().clean(tag));
    }

    /** Where a live table's late rows are reported. They are applied and counted in any case. */
    public Joinable<T, R> sideOutputLateRows(OutputTag<LateRow> tag) {
      return with(copy -> copy.lateRows = copy.events.getExecutionEnvironment().clean(tag));
    }

    /** Sets the uids of the lookup and of the operator that reads a live table's stream for it. */
    public Joinable<T, R> uid(String uid) {
      return with(copy -> copy.uid = uid);
    }

    /**
     * Makes the lookup. Outputs keep their events' timestamps; those that waited come later than
     * others.
     */
    public <O> SingleOutputStreamOperator<O> join(LookupJoin<T, R, O> join) {
      return join(
          join,
          TypeExtractor.getBinaryOperatorReturnType(
              join,
              LookupJoin.class,
              0,
              1,
              2,
              TypeExtractor.NO_INDEX,
              settings.events.getType(),
              null,
              "lookup",
              true));
    }

    /** As {@link #join(LookupJoin)}, for an output type that Flink cannot work out. */
    public <O> SingleOutputStreamOperator<O> join(
        LookupJoin<T, R, O> join, TypeInformation<O> type) {
      Preconditions.checkState(
          settings.onMiss != OnMiss.REJECT || settings.rejects != null,
          "onMiss(REJECT) needs sideOutputRejects");
      return table.attach(settings, settings.events.getExecutionEnvironment().clean(join), type);
    }

    private Joinable<T, R> at(LookupTime time) {
      Preconditions.checkState(
          settings.lookupTime.equals(LookupOptions.DEFAULT.time()),
          "A lookup takes only one of offset, asOf and fullHistory");
      return with(copy -> copy.lookupTime = time);
    }

    private Joinable<T, R> with(Consumer<LookupSettings<T>> change) {
      LookupSettings<T> copy = settings.clone();
      change.accept(copy);
      return new Joinable<>(copy, table);
    }
  }
}
