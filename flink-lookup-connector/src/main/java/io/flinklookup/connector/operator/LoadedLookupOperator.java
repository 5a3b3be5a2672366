package io.flinklookup.connector.operator;

import io.flinklookup.connector.batch.GatheringOperator;
import io.flinklookup.connector.table.PinnedTable;
import io.flinklookup.connector.table.RestoredTables;
import io.flinklookup.core.resolver.Search;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Looks events up in a loaded table. The table is whole before the first event comes, so nothing
 * waits for it and nothing is shuffled.
 *
 * @param <I> a record of the events' stream
 * @param <B> a batch of events
 * @param <O> what the step emits
 */
@SuppressWarnings("NullAway.Init") // The transient fields are set in initializeState.
public final class LoadedLookupOperator<I, B, O> extends GatheringOperator<O>
    implements OneInputStreamOperator<I, O> {
  private static final long serialVersionUID = 1L;

  private final List<PinnedTable> pinned;
  private final boolean reload;
  private final StepParts<I, B, O> parts;
  private final StoredTally counts = new StoredTally();
  private transient RestoredTables tables;
  private transient Search search;
  private transient Consumer<B> answer;
  private transient boolean borrowed;

  /** Pass {@code reload} to use these tables even where a restored job had others. */
  public LoadedLookupOperator(List<PinnedTable> pinned, boolean reload, StepParts<I, B, O> parts) {
    this.pinned = pinned;
    this.reload = reload;
    this.parts = parts;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    counts.restore(context.getOperatorStateStore());
    tables = new RestoredTables(context.getOperatorStateStore(), reload);
    search = new Search(parts.route(), tables.open(pinned));
  }

  @Override
  public void open() {
    long bytes = tables.bytes();
    getMetricGroup().gauge("currentTableBytes", () -> bytes);
    counts.publish(StoredTally.nameOf(parts.rules().step()), getRuntimeContext());
    StoredTally.showOutcomes(counts.tally(), getMetricGroup());
    answer = new Answering<>(parts, counts.tally(), search, output)::run;
    borrowed = getExecutionConfig().isObjectReuseEnabled();
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    counts.save();
  }

  @Override
  public void processElement(StreamRecord<I> record) {
    if (parts.form().add(record.getValue(), timestampOf(record), borrowed, answer)) {
      flushSoon();
    }
  }

  @Override
  protected void flush() {
    parts.form().flush(answer);
  }

  @Override
  public void close() throws Exception {
    if (tables != null) {
      tables.close();
    }
    super.close();
  }
}
