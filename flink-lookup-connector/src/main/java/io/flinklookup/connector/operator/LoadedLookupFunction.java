package io.flinklookup.connector.operator;

import static java.util.Objects.requireNonNull;

import io.flinklookup.connector.table.PinnedTable;
import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.connector.table.TableCopies;
import io.flinklookup.core.loaded.Row;
import io.flinklookup.core.read.LineNumbers;
import io.flinklookup.core.step.EventAccessor;
import io.flinklookup.core.step.Finding;
import io.flinklookup.core.step.LookupRules;
import io.flinklookup.core.step.LookupStep;
import io.flinklookup.core.step.StepOutput;
import io.flinklookup.core.time.Times;
import java.util.function.Supplier;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.BroadcastState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/**
 * Looks events up in a loaded table. The table is whole before the first event comes, so nothing
 * waits and nothing is shuffled.
 *
 * @param <B> a batch of events
 * @param <O> what the step emits
 */
public final class LoadedLookupFunction<B, O> extends CountingFunction<B, O> {
  private static final long serialVersionUID = 1L;

  private static final String FILES = "table-files";

  private final PinnedTable table;
  private final boolean reload;
  private final LookupStep<B, Row, O> step;
  private final Reporter<B> reporter;
  private transient SharedTables.@Nullable Lease lease;

  /** Pass {@code reload} to use this table even where a restored job had another. */
  public LoadedLookupFunction(
      PinnedTable table,
      boolean reload,
      LookupRules rules,
      EventAccessor<B, Row, O> accessor,
      Reporter<B> reporter) {
    super(StoredTally.nameOf(rules));
    this.reload = reload;
    this.table = table;
    this.step =
        new LookupStep<>(rules, accessor, tally(), new LineNumbers(table.content().storage()));
    this.reporter = reporter;
  }

  /** Broadcast state, so that every subtask gets it at any parallelism. */
  @Override
  void restore(OperatorStateStore store) throws Exception {
    BroadcastState<String, byte[]> state =
        store.getBroadcastState(
            new MapStateDescriptor<>(
                FILES, Types.STRING, PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO));
    if (!reload && state.contains(FILES)) {
      lease = SharedTables.acquire(table, TableCopies.decode(state.get(FILES)));
      return;
    }
    lease = SharedTables.acquire(table);
    state.clear();
    if (table.copied()) {
      state.put(FILES, TableCopies.encode(table.content().files()));
    }
  }

  @Override
  public void open(OpenContext context) {
    long bytes = requireNonNull(lease).table().bytes();
    getRuntimeContext().getMetricGroup().gauge("currentTableBytes", () -> bytes);
    StoredTally.showOutcomes(tally(), getRuntimeContext().getMetricGroup());
  }

  @Override
  void process(B events, Context context, Collector<O> out) {
    Long timestamp = context.timestamp();
    step.run(
        events,
        timestamp == null ? Times.NONE : Times.ofMillis(timestamp),
        requireNonNull(lease).table(),
        new StepOutput<>() {
          @Override
          public void accept(O result) {
            out.collect(result);
          }

          @Override
          public void reject(B event, Finding finding) {
            reporter.reject(event, finding, context::output);
          }

          @Override
          public void audit(Supplier<Finding> miss) {
            reporter.miss(miss, context::output);
          }
        });
  }

  @Override
  public void close() {
    if (lease != null) {
      lease.close();
      lease = null;
    }
  }
}
