package io.flinklookup.connector.live;

import io.flinklookup.connector.operator.SideOutput;
import io.flinklookup.connector.serial.HeldForm;
import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.hold.Held;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.live.LateRow;
import io.flinklookup.core.live.LiveRow;
import io.flinklookup.core.live.LiveTable;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.read.LineNumbers;
import io.flinklookup.core.step.Count;
import io.flinklookup.core.step.Finding;
import io.flinklookup.core.step.LookupStep;
import io.flinklookup.core.step.StepOutput;
import io.flinklookup.core.step.Tally;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;

/**
 * Runs a live lookup's step, and sends what it decides to the outputs or to the held events.
 *
 * @param <B> a batch of events
 * @param <O> what the step emits
 */
final class Answering<B, O> implements StepOutput<B, O>, SideOutput, LiveTable.Listener {
  /** Takes the events that must wait. */
  interface Holder {
    void hold(Key key, long needs, long timestamp, Slice event) throws IOException;
  }

  private final LiveLookup<B, O> lookup;
  private final LookupStep<B, LiveRow, O> step;
  private final Tally tally;
  private final LiveTable table;
  private final Holder holder;
  private final boolean reportsRows;
  private final Output<StreamRecord<O>> output;
  private final DataOutputSerializer written = new DataOutputSerializer(128);
  private final HeldForm.Batches<B> released = (events, time) -> run(events, time, false);
  private long timestamp;
  private boolean mayHold;

  Answering(
      LiveLookup<B, O> lookup,
      Tally tally,
      LiveTable table,
      Holder holder,
      boolean reportsRows,
      Output<StreamRecord<O>> output) {
    this.lookup = lookup;
    this.step =
        new LookupStep<>(
            lookup.rules(), lookup.accessor(), tally, new LineNumbers(new FlinkStorage()));
    this.tally = tally;
    this.table = table;
    this.holder = holder;
    this.reportsRows = reportsRows;
    this.output = output;
  }

  void run(B events, long recordTimestamp, boolean canWait) {
    timestamp = recordTimestamp;
    mayHold = canWait;
    try {
      step.run(
          events,
          timestamp == Held.NO_TIMESTAMP ? Times.NONE : Times.ofMillis(timestamp),
          table,
          this);
    } catch (InputException e) {
      throw new SuppressRestartsException(e);
    }
  }

  /** Answers an event that has waited, by the next {@link #flush}. */
  void release(Held event) throws IOException {
    lookup.heldForm().read(event, released);
  }

  void flush() {
    lookup.heldForm().flush(released);
  }

  @Override
  public void accept(O result) {
    output.collect(stamped(result));
  }

  @Override
  public <X> void emit(OutputTag<X> tag, X value) {
    output.collect(tag, stamped(value));
  }

  @Override
  public void reject(B event, Finding finding) {
    lookup.reporter().reject(event, finding, this);
  }

  @Override
  public void audit(Supplier<Finding> miss) {
    lookup.reporter().miss(miss, this);
  }

  @Override
  public boolean holds(B events, int index, Key key, long time) {
    if (mayHold) {
      try {
        written.clear();
        lookup.heldForm().write(events, index, written);
        holder.hold(
            key,
            time,
            lookup.heldForm().timestamp(events, index, timestamp),
            Slice.of(written.getCopyOfBuffer()));
      } catch (IOException e) {
        throw new UncheckedIOException("An event could not be held", e);
      }
    }
    return mayHold;
  }

  @Override
  public boolean acceptsStale() {
    return lookup.live().stale();
  }

  @Override
  public void late(LateRow row) {
    if (reportsRows) {
      tally.add(Count.LATE_ROWS, 1);
      timestamp = Held.NO_TIMESTAMP;
      lookup.reporter().late(lookup.rules(), row, this);
    }
  }

  @Override
  public void tie(Key key, Version<LiveRow> held, Version<LiveRow> arrived) {
    if (reportsRows) {
      try {
        lookup.live().ties().report(key, held, arrived, tally);
      } catch (InputException e) {
        throw new SuppressRestartsException(e);
      }
    }
  }

  private <X> StreamRecord<X> stamped(X value) {
    return timestamp == Held.NO_TIMESTAMP
        ? new StreamRecord<>(value)
        : new StreamRecord<>(value, timestamp);
  }
}
