package io.flinklookup.connector.operator;

import io.flinklookup.connector.batch.EventForm;
import io.flinklookup.core.hold.Held;
import io.flinklookup.core.problem.InputException;
import java.util.function.Consumer;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;

/**
 * Sends a step's results to an operator's outputs, under the timestamp of the event that they are
 * about.
 *
 * @param <B> a batch of events
 * @param <O> what the step emits
 */
public class Stamping<B, O> implements Consumer<O>, SideOutput {
  private final EventForm<?, B> form;
  private final Output<StreamRecord<O>> output;
  private long timestamp = Held.NO_TIMESTAMP;

  protected Stamping(EventForm<?, B> form, Output<StreamRecord<O>> output) {
    this.form = form;
    this.output = output;
  }

  /** Runs a step on one batch. */
  protected final void during(Runnable step) {
    try {
      step.run();
      timestamp = Held.NO_TIMESTAMP;
    } catch (InputException e) {
      // The same data would fail the same way after every restart.
      throw new SuppressRestartsException(e);
    }
  }

  public final void turnTo(B events, int index) {
    timestamp = form.timestamp(events, index);
  }

  @Override
  public final void accept(O result) {
    output.collect(stamped(result));
  }

  @Override
  public final <X> void emit(OutputTag<X> tag, X value) {
    output.collect(tag, stamped(value));
  }

  private <X> StreamRecord<X> stamped(X value) {
    return timestamp == Held.NO_TIMESTAMP
        ? new StreamRecord<>(value)
        : new StreamRecord<>(value, timestamp);
  }
}
