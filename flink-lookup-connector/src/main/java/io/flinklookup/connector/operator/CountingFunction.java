package io.flinklookup.connector.operator;

import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.step.Tally;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;

/** A stage whose counts are checkpointed, and reach the client as the accumulator of its name. */
abstract class CountingFunction<I, O> extends ProcessFunction<I, O>
    implements CheckpointedFunction {
  private static final long serialVersionUID = 1L;

  private final String name;
  private final StoredTally counts = new StoredTally();

  CountingFunction(String name) {
    this.name = name;
  }

  final Tally tally() {
    return counts.tally();
  }

  @Override
  public final void initializeState(FunctionInitializationContext context) throws Exception {
    counts.restore(context.getOperatorStateStore());
    counts.publish(name, getRuntimeContext());
    restore(context.getOperatorStateStore());
  }

  /** For a stage that has further state. */
  void restore(OperatorStateStore store) throws Exception {}

  @Override
  public final void snapshotState(FunctionSnapshotContext context) throws Exception {
    counts.save();
  }

  @Override
  public final void processElement(I events, Context context, Collector<O> out) {
    try {
      process(events, context, out);
    } catch (InputException e) {
      // The same data would fail the same way after every restart.
      throw new SuppressRestartsException(e);
    }
  }

  abstract void process(I events, Context context, Collector<O> out);
}
