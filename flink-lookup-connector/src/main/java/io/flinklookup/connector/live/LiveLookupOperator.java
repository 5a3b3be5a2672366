package io.flinklookup.connector.live;

import io.flinklookup.connector.operator.SideOutput;
import io.flinklookup.connector.operator.StoredTally;
import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.hold.Held;
import io.flinklookup.core.hold.HeldEvents;
import io.flinklookup.core.hold.WaitClock;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.live.LateRow;
import io.flinklookup.core.live.LiveRow;
import io.flinklookup.core.live.LiveTable;
import io.flinklookup.core.live.TableMessage;
import io.flinklookup.core.live.TableProgress;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.read.LineNumbers;
import io.flinklookup.core.step.Finding;
import io.flinklookup.core.step.LookupStep;
import io.flinklookup.core.step.StepOutput;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedMultiInput;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.util.OutputTag;
import org.apache.flink.util.Preconditions;
import org.jspecify.annotations.Nullable;

/**
 * Looks events (the first input) up in a live table (the second). An event leaves at once if the
 * table is complete through its lookup time. Otherwise it is held, and the output's watermark stays
 * behind it.
 *
 * @param <B> a batch of events
 * @param <O> what the step emits
 */
@SuppressWarnings("NullAway.Init") // The transient fields are set in initializeState.
final class LiveLookupOperator<B, O> extends AbstractStreamOperator<O>
    implements TwoInputStreamOperator<B, byte[], O>, BoundedMultiInput {
  private static final long serialVersionUID = 1L;
  private static final int TABLE_INPUT = 2;

  private final LiveLookup<B, O> lookup;
  private final int keyGroups;
  private final TypeSerializer<B> events;
  private final LookupHeader header;
  private final StoredTally counts = new StoredTally();
  private final LookupStep<B, LiveRow, O> step;

  private transient Home home;
  private transient LiveTable table;
  private transient HeldEvents held;
  private transient WaitClock clock;
  private transient @Nullable Retention retention;
  private transient Emitter emitter;
  private transient Counter lateRows;
  private transient @Nullable Future<?> ticks;

  private long eventWatermark = Long.MIN_VALUE;
  private long emittedWatermark = Long.MIN_VALUE;
  private boolean eventsIdle;
  private boolean emittedIdle;
  private boolean tableEnded;

  /** Pass 0 for {@code keyGroups} if the table is broadcast. */
  LiveLookupOperator(
      LiveLookup<B, O> lookup, int keyGroups, TypeSerializer<B> events, TypeSerializer<?> rows) {
    this.lookup = lookup;
    this.keyGroups = keyGroups;
    this.events = events;
    this.header = new LookupHeader(events, rows);
    this.step =
        new LookupStep<>(
            lookup.rules(), lookup.accessor(), counts.tally(), new LineNumbers(new FlinkStorage()));
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    LiveRules live = lookup.live();
    home = openHome(context);
    held =
        new HeldEvents(
            getContainingTask()
                .getEnvironment()
                .getIOManager()
                .getSpillingDirectories()[0]
                .toPath(),
            live.heapBytes());
    clock = new WaitClock(live.patience() == null ? Long.MAX_VALUE : live.patience().toMillis());
    retention =
        live.retention() == null
            ? null
            : new Retention(live.retention(), lookup.rules().options().offset());
    emitter = new Emitter();
    counts.restore(context.getOperatorStateStore());
    TableProgress progress = null;
    for (byte[] saved : home.restore(context, event -> held.add(event, 0))) {
      TableProgress share = header.read(saved, held.count() > 0, getUserCodeClassloader());
      progress = progress == null ? share : progress.merge(share);
    }
    table =
        new LiveTable(
            live.history(),
            home,
            progress == null ? TableProgress.start(lookup.start()) : progress);
  }

  private Home openHome(StateInitializationContext context) throws Exception {
    TaskInfo task = getRuntimeContext().getTaskInfo();
    if (keyGroups == 0) {
      return new BroadcastHome(
          context.getOperatorStateStore(), task.getIndexOfThisSubtask(), getMetricGroup());
    }
    Preconditions.checkState(
        task.getMaxNumberOfParallelSubtasks() == keyGroups,
        "Set the maximum parallelism of a keyed lookup on the environment, before the lookup is made");
    return new KeyedHome(getKeyedStateBackend(), context.getKeyedStateStore(), keyGroups);
  }

  @Override
  public void open() throws IOException {
    StoredTally.showOutcomes(counts.tally(), getMetricGroup());
    lateRows = getMetricGroup().counter("numLateTableRows");
    getMetricGroup().gauge("currentHeldEvents", held::count);
    getMetricGroup().gauge("currentHeldBytes", held::bytes);
    getMetricGroup().gauge("currentCompleteThrough", this::completeThroughMillis);
    getMetricGroup().gauge("currentTableLag", () -> Math.max(0, now() - completeThroughMillis()));
    if (table.completeThrough() != Times.NONE) {
      clock.tableAdvanced(now(), true);
      held.releaseThrough(table.completeThrough(), this::answer);
    }
    ticks =
        getProcessingTimeService()
            .scheduleWithFixedDelay(unused -> tick(), clock.tick(), clock.tick());
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    counts.save();
    home.save(context, header.write(table.progress()), held);
  }

  @Override
  public void processElement1(StreamRecord<B> record) {
    run(
        record.getValue(),
        record.hasTimestamp() ? record.getTimestamp() : Held.NO_TIMESTAMP,
        !tableEnded);
  }

  @Override
  public void processElement2(StreamRecord<byte[]> record) {
    LateRow late = table.apply(TableMessage.decode(record.getValue()));
    if (late != null && home.reportsRows()) {
      lateRows.inc();
      if (lookup.live().lateRows() != null) {
        output.collect(lookup.live().lateRows(), new StreamRecord<>(late));
      }
    }
  }

  @Override
  public void processWatermark1(Watermark mark) {
    eventWatermark = mark.getTimestamp();
    announce();
  }

  /** The feed's watermarks say how far the table is complete. */
  @Override
  public void processWatermark2(Watermark mark) throws IOException {
    if (mark.getTimestamp() > table.completeThrough()) {
      table.advance(mark.getTimestamp());
      clock.tableAdvanced(now(), table.completeThrough() < lookup.start());
      held.releaseThrough(table.completeThrough(), this::answer);
      announce();
    }
  }

  @Override
  protected void processWatermarkStatus(WatermarkStatus status, int input) {
    // The feed never goes idle, so this is about the events.
    eventsIdle = status.isIdle();
    announce();
  }

  @Override
  public void endInput(int input) throws IOException {
    if (input == TABLE_INPUT) {
      // What a table has not proved by its end, as when the job is drained, it never will.
      tableEnded = true;
      held.releaseThrough(Times.FOREVER, this::answer);
      announce();
    }
  }

  private void tick() throws IOException {
    held.releaseArrivedBy(clock.overdue(now()), this::answer);
    announce();
    if (retention != null) {
      retention.apply(table, emittedWatermark, now());
    }
  }

  private void answer(Held event) throws IOException {
    run(emitter.read(event.event()), event.timestamp(), false);
  }

  private void run(B batch, long timestamp, boolean mayHold) {
    emitter.timestamp = timestamp;
    emitter.mayHold = mayHold;
    try {
      step.run(
          batch,
          timestamp == Held.NO_TIMESTAMP ? Times.NONE : Times.ofMillis(timestamp),
          table,
          emitter);
    } catch (InputException e) {
      throw new SuppressRestartsException(e);
    }
  }

  private void announce() {
    boolean idle = eventsIdle && held.count() == 0;
    if (emittedIdle && !idle) {
      output.emitWatermarkStatus(WatermarkStatus.ACTIVE);
    }
    long bound = held.timestampBound();
    long watermark =
        Math.min(eventWatermark, bound == Long.MAX_VALUE && held.count() == 0 ? bound : bound - 1);
    if (watermark > emittedWatermark) {
      emittedWatermark = watermark;
      output.emitWatermark(new Watermark(watermark));
    }
    if (idle && !emittedIdle) {
      output.emitWatermarkStatus(WatermarkStatus.IDLE);
    }
    emittedIdle = idle;
  }

  private long completeThroughMillis() {
    return Math.floorDiv(table.completeThrough(), Times.NANOS_PER_MILLI);
  }

  private long now() {
    return getProcessingTimeService().getCurrentProcessingTime();
  }

  // The home sets the current key itself, since it also serves events that were held.
  @Override
  public boolean hasKeyContext1() {
    return false;
  }

  @Override
  public boolean hasKeyContext2() {
    return false;
  }

  @Override
  protected boolean isUsingCustomRawKeyedState() {
    return true;
  }

  @Override
  public void close() throws Exception {
    if (ticks != null) {
      ticks.cancel(false);
    }
    if (held != null) {
      held.close();
    }
    super.close();
  }

  /** Sends what the step decides about one record to the outputs, or to the held events. */
  private final class Emitter implements StepOutput<B, O>, SideOutput {
    private final DataOutputSerializer written = new DataOutputSerializer(128);
    private final DataInputDeserializer read = new DataInputDeserializer();
    private long timestamp;
    private boolean mayHold;

    B read(Slice event) throws IOException {
      read.setBuffer(event.array(), event.from(), event.length());
      return events.deserialize(read);
    }

    @Override
    public void accept(O result) {
      output.collect(stamped(result));
    }

    @Override
    public <X> void emit(OutputTag<X> tag, X value) {
      output.collect(tag, stamped(value));
    }

    @Override
    public void reject(B event, Finding finding) {
      lookup.reporter().reject(event, finding, this);
    }

    @Override
    public void audit(Supplier<Finding> miss) {
      lookup.reporter().miss(miss, this);
    }

    @Override
    public boolean holds(B event, Key key, long time) {
      if (mayHold) {
        try {
          written.clear();
          events.serialize(event, written);
          held.add(
              new Held(time, timestamp, home.groupOf(key), Slice.of(written.getCopyOfBuffer())),
              clock.arrival(now()));
        } catch (IOException e) {
          throw new UncheckedIOException("An event could not be held", e);
        }
      }
      return mayHold;
    }

    @Override
    public boolean acceptsStale() {
      return lookup.live().stale();
    }

    private <X> StreamRecord<X> stamped(X value) {
      return timestamp == Held.NO_TIMESTAMP
          ? new StreamRecord<>(value)
          : new StreamRecord<>(value, timestamp);
    }
  }
}
