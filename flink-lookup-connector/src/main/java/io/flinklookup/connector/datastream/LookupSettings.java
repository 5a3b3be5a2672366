package io.flinklookup.connector.datastream;

import io.flinklookup.connector.batch.ValueBatch;
import io.flinklookup.connector.batch.ValueForm;
import io.flinklookup.connector.operator.Reporter;
import io.flinklookup.connector.operator.SideOutput;
import io.flinklookup.connector.operator.StepParts;
import io.flinklookup.core.definition.LiveDefinition;
import io.flinklookup.core.hold.HeldEvents;
import io.flinklookup.core.live.LateRow;
import io.flinklookup.core.resolver.Direction;
import io.flinklookup.core.resolver.LookupOptions;
import io.flinklookup.core.resolver.LookupTime;
import io.flinklookup.core.resolver.Route;
import io.flinklookup.core.step.Finding;
import io.flinklookup.core.step.LookupRules;
import io.flinklookup.core.step.OnError;
import io.flinklookup.core.step.OnMiss;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.OutputTag;
import org.apache.flink.util.Preconditions;
import org.apache.flink.util.function.SerializableFunction;
import org.jspecify.annotations.Nullable;

/** What a user has said about a lookup. Copies of it are changed; this one is not. */
final class LookupSettings<T> implements Cloneable {
  final DataStream<T> events;
  final SerializableFunction<T, ?> key;
  @Nullable SerializableFunction<T, @Nullable Instant> time;
  LookupTime lookupTime = LookupOptions.DEFAULT.time();
  long maxAge = LookupOptions.ANY_AGE;
  boolean inclusive = true;
  Direction direction = Direction.BACKWARD;
  boolean each;
  boolean bits;
  OnMiss onMiss = OnMiss.KEEP;
  boolean warn;
  Duration maxWait = LiveDefinition.DEFAULT_MAX_WAIT;
  boolean stale;
  long heldHeapBytes = HeldEvents.DEFAULT_HEAP_BYTES;
  @Nullable OutputTag<Rejected<T>> rejects;
  @Nullable OutputTag<LateRow> lateRows;
  @Nullable String uid;

  LookupSettings(DataStream<T> events, SerializableFunction<T, ?> key) {
    this.events = events;
    this.key = key;
  }

  static Duration notNegative(Duration duration, String setting) {
    Preconditions.checkArgument(!duration.isNegative(), "%s cannot be negative", setting);
    return duration;
  }

  LookupOptions options() {
    return new LookupOptions(lookupTime, maxAge, inclusive, direction, bits);
  }

  <R, O> StepParts<T, ValueBatch<T>, O> parts(
      Route route, ValueAccessor.RowReader<R> rows, LookupJoin<T, R, O> join) {
    String table =
        Route.label(
            route.chains().stream()
                .map(chain -> chain.stream().map(Route.Stop::table).toList())
                .toList());
    // The name of a step is also that of its counts, which must differ between steps.
    String step = uid == null ? "lookup " + table + " #" + Transformation.getNewNodeId() : uid;
    return new StepParts<>(
        new LookupRules(step, table, options(), onMiss, OnError.REJECT, warn),
        route,
        new ValueForm<>(
            events.getType().createSerializer(events.getExecutionConfig().getSerializerConfig())),
        new ValueAccessor<>(key, each, time, route, rows, join),
        new Tags<>(rejects, lateRows));
  }

  @Override
  @SuppressWarnings("unchecked")
  public LookupSettings<T> clone() {
    try {
      return (LookupSettings<T>) super.clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  private record Tags<T>(
      @Nullable OutputTag<Rejected<T>> rejects, @Nullable OutputTag<LateRow> lateRows)
      implements Reporter<ValueBatch<T>> {
    @Override
    public void reject(ValueBatch<T> alone, Finding finding, SideOutput out) {
      Rejected.send(alone.event(0), finding.answer().outcome(), finding, rejects, out);
    }

    @Override
    public void miss(Supplier<Finding> finding, SideOutput out) {}

    @Override
    public void late(LookupRules rules, LateRow row, SideOutput out) {
      if (lateRows != null) {
        out.emit(lateRows, row);
      }
    }
  }
}
