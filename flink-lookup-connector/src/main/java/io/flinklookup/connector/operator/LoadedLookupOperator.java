package io.flinklookup.connector.operator;

import io.flinklookup.connector.batch.GatheringOperator;
import io.flinklookup.connector.table.PinnedTable;
import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.connector.table.TableCopies;
import io.flinklookup.core.hold.Held;
import io.flinklookup.core.loaded.Row;
import io.flinklookup.core.problem.InputException;
import java.util.function.Consumer;
import org.apache.flink.api.common.state.BroadcastState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.execution.SuppressRestartsException;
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
  private static final String FILES = "table-files";

  private final PinnedTable table;
  private final boolean reload;
  private final StepParts<I, B, Row, O> parts;
  private final StoredTally counts = new StoredTally();
  private transient SharedTables.Lease lease;
  private transient Consumer<B> answer;
  private transient boolean borrowed;

  /** Pass {@code reload} to use this table even where a restored job had another. */
  public LoadedLookupOperator(PinnedTable table, boolean reload, StepParts<I, B, Row, O> parts) {
    this.table = table;
    this.reload = reload;
    this.parts = parts;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    counts.restore(context.getOperatorStateStore());
    // Broadcast state, so that every subtask gets it at any parallelism.
    BroadcastState<String, byte[]> state =
        context
            .getOperatorStateStore()
            .getBroadcastState(
                new MapStateDescriptor<>(
                    FILES, Types.STRING, PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO));
    boolean restored = !reload && state.contains(FILES);
    try {
      lease =
          restored
              ? SharedTables.acquire(table, TableCopies.decode(state.get(FILES)))
              : SharedTables.acquire(table);
    } catch (InputException e) {
      throw new SuppressRestartsException(e);
    }
    if (!restored) {
      state.clear();
      if (table.copied()) {
        state.put(FILES, TableCopies.encode(table.content().files()));
      }
    }
  }

  @Override
  public void open() {
    long bytes = lease.table().bytes();
    getMetricGroup().gauge("currentTableBytes", () -> bytes);
    counts.publish(StoredTally.nameOf(parts.rules()), getRuntimeContext());
    StoredTally.showOutcomes(counts.tally(), getMetricGroup());
    answer = new Answering<>(parts, counts.tally(), lease.table(), output)::run;
    borrowed = getExecutionConfig().isObjectReuseEnabled();
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    counts.save();
  }

  @Override
  public void processElement(StreamRecord<I> record) {
    if (parts
        .form()
        .add(
            record.getValue(),
            record.hasTimestamp() ? record.getTimestamp() : Held.NO_TIMESTAMP,
            borrowed,
            answer)) {
      flushSoon();
    }
  }

  @Override
  protected void flush() {
    parts.form().flush(answer);
  }

  @Override
  public void close() throws Exception {
    if (lease != null) {
      lease.close();
    }
    super.close();
  }
}
