package io.flinklookup.connector.live;

import io.flinklookup.connector.batch.GatheringOperator;
import io.flinklookup.connector.hold.OutputProgress;
import io.flinklookup.connector.hold.Waiting;
import io.flinklookup.connector.operator.LookupMetrics;
import io.flinklookup.connector.operator.StoredTally;
import io.flinklookup.connector.table.RestoredTables;
import io.flinklookup.core.hold.Held;
import io.flinklookup.core.hold.HeldEvents;
import io.flinklookup.core.hold.WaitClock;
import io.flinklookup.core.live.LiveTable;
import io.flinklookup.core.live.TableMessage;
import io.flinklookup.core.live.TableProgress;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.resolver.Search;
import io.flinklookup.core.step.Count;
import io.flinklookup.core.table.Table;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.BoundedMultiInput;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.util.Preconditions;
import org.apache.flink.util.function.ThrowingConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Looks events (the first input) up in a live table (the second). An event leaves at once if the
 * table is complete through its lookup time. Otherwise it is held, and the output's watermark stays
 * behind it.
 *
 * @param <I> a record of the events' stream
 * @param <B> a batch of events
 * @param <O> what the step emits
 */
@SuppressWarnings("NullAway.Init") // The transient fields are set in initializeState.
final class LiveLookupOperator<I, B, O> extends GatheringOperator<O>
    implements TwoInputStreamOperator<I, byte[], O>, BoundedMultiInput, LiveAnswering.Holder {
  private static final long serialVersionUID = 1L;
  private static final int TABLE_INPUT = 2;

  private final LiveLookup<I, B, O> lookup;
  private final int keyGroups;
  private final boolean tableCanBeWhole;
  private final LookupHeader header;
  private final StoredTally counts = new StoredTally();
  private final Waiting.Latest waiting = new Waiting.Latest();
  private transient Home home;
  private transient LiveTable table;
  private transient @Nullable RestoredTables loaded;
  private transient HeldEvents held;
  private transient WaitClock clock;
  private transient @Nullable Retention retention;
  private transient LiveAnswering<B, O> answering;
  private transient Consumer<B> answer;
  private transient OutputProgress progress;
  private transient @Nullable Future<?> ticks;
  private transient @Nullable CompletableFuture<Void> firstLoad;
  private boolean tableEnded;
  private boolean releasing;

  /** Pass 0 for {@code keyGroups} if the table is broadcast. */
  LiveLookupOperator(
      LiveLookup<I, B, O> lookup, int keyGroups, TypeSerializer<?> rows, boolean tableCanBeWhole) {
    this.tableCanBeWhole = tableCanBeWhole;
    this.lookup = lookup;
    this.keyGroups = keyGroups;
    this.header = new LookupHeader(lookup.parts().form().serializer(), rows);
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    LiveRules live = lookup.live();
    home = openHome(context);
    held = new HeldEvents(spillFolder(), live.heapBytes());
    clock = new WaitClock(live.patience() == null ? Long.MAX_VALUE : live.patience().toMillis());
    retention =
        live.retention() == null ? null : new Retention(live.retention(), lookup.rules().options());
    counts.restore(context.getOperatorStateStore());
    TableProgress restored = null;
    for (byte[] saved : home.restore(context, event -> held.add(event, 0))) {
      TableProgress share = header.read(saved, held.count() > 0, getUserCodeClassloader());
      restored = restored == null ? share : restored.merge(share);
    }
    if (keyGroups == 0
        ? restored == null && counts.wasRestored()
        : !context.getOperatorStateStore().getRegisteredBroadcastStateNames().isEmpty()) {
      throw new SuppressRestartsException(
          new InputException(
              "step `" + lookup.rules().step() + "`",
              "the savepoint holds its table in another placement; restore it as it was"));
    }
    table =
        new LiveTable(
            live.history(),
            live.matching(),
            live.ties(),
            home.pages(),
            restored == null ? TableProgress.start(lookup.start()) : restored);
    Map<String, Table<?>> tables = new HashMap<>(Map.of(live.table(), table));
    if (!lookup.loaded().isEmpty()) {
      loaded = new RestoredTables(context.getOperatorStateStore(), lookup.reload());
      tables.putAll(loaded.open(lookup.loaded()));
    }
    answering =
        new LiveAnswering<>(
            lookup, counts.tally(), new Search(lookup.parts().route(), tables), home, this, output);
    answer = answering::run;
    progress = new OutputProgress(output, held);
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
    counts.publish(StoredTally.nameOf(lookup.rules().step()), getRuntimeContext());
    waiting.publish(lookup.rules().step(), held, getRuntimeContext());
    LookupMetrics.show(counts.tally(), getMetricGroup());
    getMetricGroup().gauge("numLateTableRows", () -> counts.tally().get(Count.LATE_ROWS));

    getMetricGroup().gauge("currentCompleteThrough", this::completeThroughMillis);
    getMetricGroup().gauge("currentTableLag", () -> Math.max(0, now() - completeThroughMillis()));

    if (table.completeThrough() == Times.NONE) {
      firstLoad = FirstLoads.begin(lookup.start());
    } else {
      // A restored table has been loaded, so events do not wait for ever if its source stays
      // silent.
      clock.tableAdvanced(now(), true);
    }
    releaseThrough(table.completeThrough());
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
  public void processElement1(StreamRecord<I> record) {
    // It came over the network, so nobody else has it.
    if (lookup.parts().form().add(record.getValue(), timestampOf(record), false, answer)) {
      flushSoon();
    }
  }

  @Override
  protected void flush() {
    lookup.parts().form().flush(answer);
  }

  @Override
  public void processElement2(StreamRecord<byte[]> record) throws IOException {
    long before = table.completeThrough();
    table.apply(TableMessage.decode(record.getValue()), answering);
    if (table.completeThrough() > before) {
      releaseThrough(table.completeThrough());
    }
  }

  @Override
  public void processWatermark1(Watermark mark) {
    flush();
    progress.eventsReached(mark.getTimestamp());
  }

  /** The feed's watermarks say how far the table is complete. */
  @Override
  public void processWatermark2(Watermark mark) throws IOException {
    // A feed that is restored as finished is not run: Flink sends the last watermark in its place.
    if (mark.getTimestamp() > table.completeThrough()
        && (tableCanBeWhole || mark.getTimestamp() < Times.FOREVER)) {
      table.advance(mark.getTimestamp());
      endFirstLoad();
      clock.tableAdvanced(now(), table.completeThrough() < lookup.start());
      releaseThrough(table.completeThrough());
    }
  }

  @Override
  protected void processWatermarkStatus(WatermarkStatus status, int input) {
    // The feed never goes idle, so this is about the events.
    flush();
    progress.eventsIdle(status.isIdle());
  }

  @Override
  public void endInput(int input) throws IOException {
    if (input == TABLE_INPUT) {
      // What a table has not proved by its end, as when the job is drained, it never will.
      tableEnded = true;
      endFirstLoad();
      releaseThrough(Times.FOREVER);
    }
  }

  @Override
  public boolean mayHold() {
    return !tableEnded && !releasing;
  }

  @Override
  public void hold(Held event) throws IOException {
    held.add(event, clock.arrival(now()));
    waiting.set(new Waiting(held.count(), table.completeThrough()));
  }

  private void releaseThrough(long time) throws IOException {
    release(sink -> held.releaseThrough(time, sink));
  }

  private void tick() throws IOException {
    release(sink -> held.releaseArrivedBy(clock.overdue(now()), sink));
    if (retention != null) {
      retention.apply(table, progress.watermark(), now());
    }
  }

  /** New events go first, so that none shares a batch with those that may not be held again. */
  private void release(ThrowingConsumer<Held.Sink, IOException> which) throws IOException {
    flush();
    releasing = true;
    which.accept(event -> lookup.parts().form().read(event.event(), event.timestamp(), answer));
    flush();
    releasing = false;
    progress.announce();
    waiting.set(new Waiting(held.count(), table.completeThrough()));
  }

  private void endFirstLoad() {
    if (firstLoad != null) {
      firstLoad.complete(null);
    }
  }

  private long completeThroughMillis() {
    return Times.toMillis(waiting.getLocalValue().completeThrough());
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
    endFirstLoad();
    if (ticks != null) {
      ticks.cancel(false);
    }
    if (home != null) {
      home.close();
    }
    if (loaded != null) {
      loaded.close();
    }
    if (held != null) {
      held.close();
    }
    super.close();
  }
}
