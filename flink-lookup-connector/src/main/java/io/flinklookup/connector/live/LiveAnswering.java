package io.flinklookup.connector.live;

import io.flinklookup.connector.batch.EventForm;
import io.flinklookup.connector.operator.Answering;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.hold.Held;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.live.LateRow;
import io.flinklookup.core.live.LiveRow;
import io.flinklookup.core.live.LiveTable;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.resolver.Search;
import io.flinklookup.core.step.Count;
import io.flinklookup.core.step.Tally;
import io.flinklookup.core.table.Version;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Adds to a step's answering what a live table brings: events that must wait, and rows to report.
 *
 * @param <B> a batch of events
 * @param <O> what the step emits
 */
final class LiveAnswering<B, O> extends Answering<B, O> implements LiveTable.Listener {
  /** Takes the events that must wait. */
  interface Holder {
    /** False if the event must be answered now. */
    boolean mayHold();

    void hold(Held event) throws IOException;
  }

  private final LiveLookup<?, B, O> lookup;
  private final Tally tally;
  private final Home home;
  private final Holder holder;
  private final DataOutputSerializer written = new DataOutputSerializer(128);

  LiveAnswering(
      LiveLookup<?, B, O> lookup,
      Tally tally,
      Search search,
      Home home,
      Holder holder,
      Output<StreamRecord<O>> output) {
    super(lookup.parts(), tally, search, output);
    this.lookup = lookup;
    this.tally = tally;
    this.home = home;
    this.holder = holder;
  }

  @Override
  public boolean holds(B events, int index, Key key, long time) {
    if (!holder.mayHold()) {
      return false;
    }
    try {
      EventForm<?, B> form = lookup.parts().form();
      written.clear();
      form.write(events, index, written);
      holder.hold(
          new Held(
              time,
              form.watermarkBound(events, index),
              home.groupOf(lookup.live().matching().probe(key)),
              Slice.of(written.getCopyOfBuffer())));
      return true;
    } catch (IOException e) {
      throw new UncheckedIOException("An event could not be held", e);
    }
  }

  @Override
  public boolean acceptsStale() {
    return lookup.live().stale();
  }

  @Override
  public void late(LateRow row) {
    if (home.reportsRows()) {
      tally.add(Count.LATE_ROWS, 1);
      lookup.parts().reporter().late(lookup.rules(), row, this);
    }
  }

  @Override
  public void tie(Key key, Version<LiveRow> held, Version<LiveRow> arrived) {
    if (home.reportsRows()) {
      try {
        lookup.live().ties().report(key, held, arrived, tally);
      } catch (InputException e) {
        throw new SuppressRestartsException(e);
      }
    }
  }
}
