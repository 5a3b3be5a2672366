package io.flinklookup.connector.operator;

import io.flinklookup.connector.batch.GatheringOperator;
import io.flinklookup.connector.table.PinnedTable;
import io.flinklookup.connector.table.RestoredTables;
import io.flinklookup.core.step.Tally;
import io.flinklookup.core.table.Table;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * What the lookups share that have no live table: their counts, and the loaded tables on their
 * route.
 *
 * @param <I> a record of the events' stream
 * @param <B> a batch of events
 * @param <O> what the step emits
 */
@SuppressWarnings("NullAway.Init") // The transient fields are set in initializeState.
abstract class TableLookupOperator<I, B, O> extends GatheringOperator<O>
    implements OneInputStreamOperator<I, O> {
  private static final long serialVersionUID = 1L;

  final StepParts<I, B, O> parts;
  private final List<PinnedTable> pinned;
  private final boolean reload;
  private final StoredTally counts = new StoredTally();
  private transient RestoredTables tables;
  private transient Consumer<B> take;
  private transient boolean borrowed;

  /** Pass {@code reload} to use these tables even where a restored job had others. */
  TableLookupOperator(List<PinnedTable> pinned, boolean reload, StepParts<I, B, O> parts) {
    this.pinned = pinned;
    this.reload = reload;
    this.parts = parts;
  }

  /** Returns what is to take each batch of events. */
  abstract Consumer<B> start(Map<String, Table<?>> loaded);

  final Tally tally() {
    return counts.tally();
  }

  /** Hands on the batch that is being gathered. */
  final void handOn() {
    parts.form().flush(take);
  }

  @Override
  public final void initializeState(StateInitializationContext context) throws Exception {
    counts.restore(context.getOperatorStateStore());
    tables = new RestoredTables(context.getOperatorStateStore(), reload);
    take = start(tables.open(pinned));
  }

  @Override
  public final void open() {
    long bytes = tables.bytes();
    getMetricGroup().gauge("currentTableBytes", () -> bytes);
    counts.publish(StoredTally.nameOf(parts.rules().step()), getRuntimeContext());
    LookupMetrics.show(tally(), getMetricGroup());
    borrowed = getExecutionConfig().isObjectReuseEnabled();
  }

  @Override
  public final void snapshotState(StateSnapshotContext context) throws Exception {
    counts.save();
  }

  @Override
  public final void processElement(StreamRecord<I> record) {
    if (parts.form().add(record.getValue(), timestampOf(record), borrowed, take)) {
      flushSoon();
    }
  }

  @Override
  public void close() throws Exception {
    if (tables != null) {
      tables.close();
    }
    super.close();
  }
}
