package io.flinklookup.connector.datastream;

import static java.util.Objects.requireNonNull;

import io.flinklookup.connector.batch.ValueBatch;
import io.flinklookup.connector.batch.ValueForm;
import io.flinklookup.connector.dedup.DedupGraphs;
import io.flinklookup.connector.dedup.DedupParts;
import io.flinklookup.connector.operator.SideOutput;
import io.flinklookup.core.dedup.DedupEvents;
import io.flinklookup.core.dedup.DedupRules;
import io.flinklookup.core.dedup.Verdict;
import io.flinklookup.core.hold.HeldEvents;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.step.OnError;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.OutputTag;
import org.apache.flink.util.Preconditions;
import org.apache.flink.util.function.SerializableFunction;
import org.jspecify.annotations.Nullable;

/**
 * Removes duplicates. The earliest event of a key passes and opens a window; later ones inside it
 * are duplicates; one that is exactly a window later passes and opens the next. Keys are compared
 * whole, as in {@link LookupTable}, and a null equals a null. It is immutable: each setting returns
 * a new one.
 *
 * <pre>{@code
 * SingleOutputStreamOperator<Order> distinct = Dedup.of(orders, Order::id).within(Duration.ofMinutes(10));
 * }</pre>
 *
 * @param <T> the type of the events
 */
public final class Dedup<T> implements Cloneable {
  private final DataStream<T> events;
  private final SerializableFunction<T, ?> key;
  private boolean extend;
  private DedupRules.Order order = DedupRules.Order.EVENT_TIME;
  private DedupRules.Clock clock = DedupRules.Clock.EVENT;
  private @Nullable SerializableFunction<T, @Nullable Instant> time;
  private long heldHeapBytes = HeldEvents.DEFAULT_HEAP_BYTES;
  private @Nullable String uid;
  private @Nullable OutputTag<T> duplicates;
  private @Nullable OutputTag<Rejected<T>> rejects;

  private Dedup(DataStream<T> events, SerializableFunction<T, ?> key) {
    this.events = events;
    this.key = key;
  }

  public static <T> Dedup<T> of(DataStream<T> events, SerializableFunction<T, ?> key) {
    return new Dedup<>(events, key);
  }

  /** True measures the window from the last event seen, and not from the last that passed. */
  public Dedup<T> extend(boolean extend) {
    return with(copy -> copy.extend = extend);
  }

  /**
   * Default: by event time, where of events with one time the least by its serialized bytes is the
   * earliest.
   */
  public Dedup<T> order(DedupRules.Order order) {
    return with(copy -> copy.order = order);
  }

  public Dedup<T> clock(DedupRules.Clock clock) {
    return with(copy -> copy.clock = clock);
  }

  /**
   * Takes an event's time from the event. The stream's watermarks must follow it. Default: the
   * record's timestamp.
   */
  public Dedup<T> time(SerializableFunction<T, @Nullable Instant> time) {
    return with(copy -> copy.time = time);
  }

  /**
   * The heap that waiting events may take in one subtask; the rest wait on disk. Default: a
   * sixty-fourth of the heap, and at least 32 MB.
   */
  public Dedup<T> heldHeap(MemorySize size) {
    return with(copy -> copy.heldHeapBytes = size.getBytes());
  }

  public Dedup<T> sideOutputDuplicates(OutputTag<T> tag) {
    return with(copy -> copy.duplicates = events.getExecutionEnvironment().clean(tag));
  }

  /**
   * Where events go that are too late to judge, or have no time. Without it, the first fails the
   * job, so that none vanishes.
   */
  public Dedup<T> sideOutputRejects(OutputTag<Rejected<T>> tag) {
    return with(copy -> copy.rejects = events.getExecutionEnvironment().clean(tag));
  }

  /** Sets the uids of the step, and of the operator that packs events for its shuffle. */
  public Dedup<T> uid(String uid) {
    return with(copy -> copy.uid = uid);
  }

  /** Makes the step. The window may change across a savepoint, and the key may not. */
  public SingleOutputStreamOperator<T> within(Duration window) {
    Preconditions.checkArgument(window.compareTo(Duration.ZERO) > 0, "The window must be positive");
    return make(window.toNanos());
  }

  /** Makes a step that lets each key pass once, and so never frees its state. */
  public SingleOutputStreamOperator<T> forever() {
    return make(DedupRules.FOREVER);
  }

  private SingleOutputStreamOperator<T> make(long within) {
    // The name of a step is also that of its counts, which must differ between steps.
    var rules =
        new DedupRules(
            uid != null ? uid : "dedup #" + Transformation.getNewNodeId(),
            within,
            extend,
            order,
            clock,
            OnError.REJECT);
    var form =
        new ValueForm<>(
            events.getType().createSerializer(events.getExecutionConfig().getSerializerConfig()));
    return DedupGraphs.add(
        events,
        new DedupParts<>(
            rules,
            "",
            form,
            new Values<>(key, time),
            new Tags<>(duplicates, rejects),
            heldHeapBytes),
        uid);
  }

  @SuppressWarnings("unchecked")
  private Dedup<T> with(Consumer<Dedup<T>> change) {
    try {
      var copy = (Dedup<T>) clone();
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  private record Values<T>(
      SerializableFunction<T, ?> key, @Nullable SerializableFunction<T, @Nullable Instant> time)
      implements DedupEvents<ValueBatch<T>, T>, ValueReading<T, T> {
    @Override
    public Key key(ValueBatch<T> batch, int index) {
      return Key.ofValueWithNulls(key.apply(batch.event(index)));
    }

    @Override
    public void pass(ValueBatch<T> batch, int index, Consumer<T> out) {
      out.accept(batch.event(index));
    }
  }

  private record Tags<T>(
      @Nullable OutputTag<T> duplicates, @Nullable OutputTag<Rejected<T>> rejects)
      implements DedupParts.Reports<ValueBatch<T>> {
    @Override
    public void reject(ValueBatch<T> alone, Verdict verdict, SideOutput out) {
      Rejected.send(alone.event(0), requireNonNull(verdict.error()), verdict, rejects, out);
    }

    @Override
    public boolean wantsDuplicates() {
      return duplicates != null;
    }

    @Override
    public void duplicate(ValueBatch<T> alone, Verdict verdict, SideOutput out) {
      out.emit(requireNonNull(duplicates), alone.event(0));
    }
  }
}
