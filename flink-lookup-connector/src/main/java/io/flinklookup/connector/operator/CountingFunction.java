package io.flinklookup.connector.operator;

import static java.util.Objects.requireNonNull;

import io.flinklookup.connector.serial.TallySerializer;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.step.Tally;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.core.io.SimpleVersionedSerialization;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** A stage whose counts are checkpointed, and reach the client as the accumulator of its name. */
abstract class CountingFunction<I, O> extends ProcessFunction<I, O>
    implements CheckpointedFunction {
  private static final long serialVersionUID = 1L;

  private final String name;
  private final Tally tally = new Tally();
  private transient @Nullable ListState<byte[]> stored;

  CountingFunction(String name) {
    this.name = name;
  }

  final Tally tally() {
    return tally;
  }

  @Override
  public final void initializeState(FunctionInitializationContext context) throws Exception {
    stored =
        context
            .getOperatorStateStore()
            .getListState(new ListStateDescriptor<>("tally", byte[].class));
    for (byte[] bytes : stored.get()) {
      tally.add(
          SimpleVersionedSerialization.readVersionAndDeSerialize(new TallySerializer(), bytes));
    }
    getRuntimeContext().addAccumulator(name, new TallyAccumulator(tally));
  }

  @Override
  public final void snapshotState(FunctionSnapshotContext context) throws Exception {
    requireNonNull(stored)
        .update(
            List.of(
                SimpleVersionedSerialization.writeVersionAndSerialize(
                    new TallySerializer(), tally)));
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
