package io.flinklookup.connector.dedup;

import io.flinklookup.connector.batch.GatheringOperator;
import io.flinklookup.connector.hold.OutputProgress;
import io.flinklookup.connector.hold.RawEvents;
import io.flinklookup.connector.hold.Waiting;
import io.flinklookup.connector.operator.StoredTally;
import io.flinklookup.core.dedup.DedupRules;
import io.flinklookup.core.dedup.Deduplicator;
import io.flinklookup.core.dedup.Memory;
import io.flinklookup.core.hold.Held;
import io.flinklookup.core.hold.HeldEvents;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.step.Count;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.runtime.state.StateBackendLoader;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.util.Preconditions;
import org.jspecify.annotations.Nullable;

/**
 * Removes duplicates. What it has seen is keyed state, and the events that wait for the watermark
 * are raw keyed state.
 *
 * @param <I> a record of the stream
 * @param <B> a batch of events
 */
@SuppressWarnings("NullAway.Init") // The transient fields are set in initializeState.
final class DedupOperator<I, B> extends GatheringOperator<I>
    implements OneInputStreamOperator<byte[], I>, BoundedOneInput {
  private static final long serialVersionUID = 1L;
  private static final long TICK_MILLIS = 250;

  private final DedupParts<I, B> parts;
  private final List<Integer> shardNames;
  private final boolean bounded;
  private long restoredThrough = Times.NONE;
  private final StoredTally counts = new StoredTally();
  private final Waiting.Latest waiting = new Waiting.Latest();
  private transient Memory.Shards shards;
  private transient Memory memory;
  private transient HeldEvents held;
  private transient DedupHeader<B> header;
  private transient Judging<I, B> judging;
  private transient Deduplicator rule;
  private transient OutputProgress progress;
  private transient @Nullable Future<?> ticks;

  /** In a {@code bounded} stream nothing is late, so its watermarks decide nothing. */
  DedupOperator(DedupParts<I, B> parts, List<Integer> shardNames, boolean bounded) {
    this.parts = parts;
    this.shardNames = shardNames;
    this.bounded = bounded;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    counts.restore(context.getOperatorStateStore());
    openMemory(context);
    held = new HeldEvents(spillFolder(), parts.heapBytes(), Held.BY_TIME_AND_BYTES);
    header = new DedupHeader<>(parts, shards instanceof HeapShards);
    rule = new Deduplicator(parts.rules(), memory, counts.tally());
    judging = new Judging<>(parts, rule, held, counts.tally(), output);
    progress = new OutputProgress(output, held);

    for (byte[] saved : RawEvents.restoreByGroup(context, event -> held.add(event, 0))) {
      restoredThrough =
          Math.max(restoredThrough, header.read(saved, held.count() > 0, getUserCodeClassloader()));
    }
  }

  private void openMemory(StateInitializationContext context) {
    TaskInfo task = getRuntimeContext().getTaskInfo();
    int count = shardNames.size();
    Preconditions.checkState(
        task.getMaxNumberOfParallelSubtasks() == count,
        "Set the maximum parallelism of a dedup step on the environment, before the step is made");
    KeyedStateBackend<Integer> backend = getKeyedStateBackend();
    KeyGroupRange own =
        KeyGroupRangeAssignment.computeKeyGroupRangeForOperatorIndex(
            count, task.getNumberOfParallelSubtasks(), task.getIndexOfThisSubtask());
    if (isSortedByShard()) {
      shards = new HeapShards(count);
      own = KeyGroupRange.of(0, count - 1);
    } else if (backend
        .getBackendTypeIdentifier()
        .equals(StateBackendLoader.HASHMAP_STATE_BACKEND_NAME)) {
      shards = new HeapShards(backend, context.getKeyedStateStore(), shardNames);
    } else {
      shards =
          new DiskShards(backend, context.getKeyedStateStore(), shardNames, context.isRestored());
    }
    memory = new Memory(parts.rules(), shards, count, own.getStartKeyGroup(), own.getEndKeyGroup());
  }

  /** BATCH mode's state holds one of Flink's keys at a time. */
  private boolean isSortedByShard() {
    return getKeyedStateBackend().getBackendTypeIdentifier().equals("batch");
  }

  @Override
  public void open() throws IOException {
    // After a rescale, some events may come from a subtask that was behind the others.
    closeThrough(restoredThrough);
    counts.publish(StoredTally.nameOf(parts.rules().step()), getRuntimeContext());
    waiting.publish(parts.rules().step(), held, getRuntimeContext());
    getMetricGroup().gauge("numDuplicates", () -> counts.tally().get(Count.DUPLICATES));
    getMetricGroup().gauge("numLateEvents", () -> counts.tally().get(Outcome.LATE));

    ticks = getProcessingTimeService().scheduleWithFixedDelay(unused -> tick(), 0, TICK_MILLIS);
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    counts.save();
    shards.checkpoint();
    noteWaiting();
    RawEvents.saveByGroup(context, header.write(rule.lateThrough()), held);
  }

  @Override
  public void processElement(StreamRecord<byte[]> record) throws IOException {
    long now = now();
    Parcel.read(
        record.getValue(),
        KeyGroupRangeAssignment.assignToKeyGroup(
            Parcel.keyOf(record.getValue()), shardNames.size()),
        entry -> {
          header.offer(entry);
          judging.arrive(entry, now);
        });
    flushSoon();
  }

  @Override
  protected void flush() throws IOException {
    judging.flush();
  }

  @Override
  protected void watermarkReached(Watermark mark) throws IOException {
    long time = Times.endOfMilli(mark.getTimestamp());
    if (!bounded && time != Times.NONE && parts.rules().clock() == DedupRules.Clock.EVENT) {
      closeThrough(parts.rules().lateThrough(time));
    }
    progress.eventsReached(mark.getTimestamp());
  }

  @Override
  protected void statusChanged(WatermarkStatus status) {
    progress.eventsIdle(status.isIdle());
  }

  @Override
  public void endInput() throws IOException {
    flush();
    judging.release(Times.FOREVER);
    progress.announce();
    noteWaiting();
  }

  private void tick() throws IOException {
    flush();
    if (!parts.rules().sorts()) {
      // Any that are held come from a savepoint that was taken in the other order.
      judging.release(Times.FOREVER);
    }
    if (parts.rules().clock() == DedupRules.Clock.PROCESSING) {
      rule.closeThrough(now());
    }
    long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(TICK_MILLIS / 10);
    boolean more = true;
    while (more && System.nanoTime() < end) {
      more = memory.clearNext();
    }
    noteWaiting();
  }

  /** Held events are judged first, since closing lets the keys that they need be forgotten. */
  private void closeThrough(long time) throws IOException {
    judging.release(time);
    rule.closeThrough(time);
  }

  private void noteWaiting() {
    waiting.set(new Waiting(held.count(), rule.lateThrough()));
  }

  private long now() {
    return Times.ofMillis(getProcessingTimeService().getCurrentProcessingTime());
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
}
