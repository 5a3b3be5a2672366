package io.flinklookup.connector.operator;

import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.hold.Held;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.read.LineNumbers;
import io.flinklookup.core.step.Finding;
import io.flinklookup.core.step.LookupStep;
import io.flinklookup.core.step.StepOutput;
import io.flinklookup.core.step.Tally;
import io.flinklookup.core.table.Table;
import java.util.function.Supplier;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;

/**
 * Runs a step on batches, and sends what it decides to an operator's outputs, under each event's
 * timestamp.
 *
 * @param <B> a batch of events
 * @param <R> a row as the table stores it
 * @param <O> what the step emits
 */
public class Answering<B, R, O> implements StepOutput<B, O>, SideOutput {
  private final StepParts<?, B, R, O> parts;
  private final LookupStep<B, R, O> step;
  private final Table<R> table;
  private final Output<StreamRecord<O>> output;
  private long timestamp = Held.NO_TIMESTAMP;

  public Answering(
      StepParts<?, B, R, O> parts, Tally tally, Table<R> table, Output<StreamRecord<O>> output) {
    this.parts = parts;
    this.step =
        new LookupStep<>(
            parts.rules(), parts.accessor(), tally, new LineNumbers(new FlinkStorage()));
    this.table = table;
    this.output = output;
  }

  public final void run(B events) {
    try {
      step.run(events, table, this);
      timestamp = Held.NO_TIMESTAMP;
    } catch (InputException e) {
      // The same data would fail the same way after every restart.
      throw new SuppressRestartsException(e);
    }
  }

  @Override
  public final void turnTo(B events, int index) {
    timestamp = parts.form().timestamp(events, index);
  }

  @Override
  public final void accept(O result) {
    output.collect(stamped(result));
  }

  @Override
  public final <X> void emit(OutputTag<X> tag, X value) {
    output.collect(tag, stamped(value));
  }

  @Override
  public final void reject(B event, Finding finding) {
    parts.reporter().reject(event, finding, this);
  }

  @Override
  public final void audit(Supplier<Finding> miss) {
    parts.reporter().miss(miss, this);
  }

  private <X> StreamRecord<X> stamped(X value) {
    return timestamp == Held.NO_TIMESTAMP
        ? new StreamRecord<>(value)
        : new StreamRecord<>(value, timestamp);
  }
}
