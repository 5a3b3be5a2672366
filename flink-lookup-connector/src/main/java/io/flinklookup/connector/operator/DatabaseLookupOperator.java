package io.flinklookup.connector.operator;

import io.flinklookup.connector.batch.GatheringOperator;
import io.flinklookup.connector.jdbc.DatabaseContent;
import io.flinklookup.connector.jdbc.Fetchers;
import io.flinklookup.connector.table.PinnedTable;
import io.flinklookup.connector.table.RestoredTables;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.step.LookupStep;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/**
 * Looks events up in tables that have to be asked. It goes on reading while queries run, and events
 * leave in their order. A checkpoint or a watermark waits for those before it, so it holds none in
 * state.
 *
 * @param <I> a record of the events' stream
 * @param <B> a batch of events
 * @param <O> what the step emits
 */
@SuppressWarnings("NullAway.Init") // The transient fields are set in initializeState.
public final class DatabaseLookupOperator<I, B, O> extends GatheringOperator<O>
    implements OneInputStreamOperator<I, O> {
  private static final long serialVersionUID = 1L;
  private static final int MOST_BATCHES_WAITING = 32;

  private final List<DatabaseContent> asked;
  private final List<PinnedTable> pinned;
  private final boolean reload;
  private final StepParts<I, B, O> parts;
  private final StoredTally counts = new StoredTally();
  private transient RestoredTables tables;
  private transient Fetchers fetchers;
  private transient Answering<B, O> answering;
  private transient Deque<Batch> batches;

  /**
   * Pass the loaded tables that are on the route too, and whether to use those even where a
   * restored job had others.
   */
  public DatabaseLookupOperator(
      List<DatabaseContent> asked,
      List<PinnedTable> pinned,
      boolean reload,
      StepParts<I, B, O> parts) {
    this.asked = asked;
    this.pinned = pinned;
    this.reload = reload;
    this.parts = parts;
  }

  private final class Batch {
    final Fetchers.Round round = fetchers.round();
    final LookupStep<B, O>.Asked events;
    @Nullable CompletableFuture<Void> awaited;

    Batch(B batch) {
      events = answering.ask(batch, round.search());
      awaited = round.takeAwaited();
    }

    boolean isAnswered(boolean wait) {
      while (awaited != null && (wait || awaited.isDone())) {
        try {
          Fetchers.await(awaited);
        } catch (InputException e) {
          throw new SuppressRestartsException(e);
        }
        events.askAgain(round.search());
        awaited = round.takeAwaited();
      }
      return awaited == null;
    }
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    counts.restore(context.getOperatorStateStore());
    tables = new RestoredTables(context.getOperatorStateStore(), reload);
    fetchers =
        new Fetchers(
            parts.route(), tables.open(pinned), asked, parts.rules().options(), getMetricGroup());
  }

  @Override
  public void open() {
    counts.publish(StoredTally.nameOf(parts.rules().step()), getRuntimeContext());
    StoredTally.showOutcomes(counts.tally(), getMetricGroup());
    answering = new Answering<>(parts, counts.tally(), fetchers.round().search(), output);
    batches = new ArrayDeque<>();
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
            timestampOf(record),
            getExecutionConfig().isObjectReuseEnabled(),
            this::ask)) {
      flushSoon();
    }
  }

  @Override
  protected void lingered() {
    parts.form().flush(this::ask);
    release(MOST_BATCHES_WAITING);
  }

  @Override
  protected void flush() {
    parts.form().flush(this::ask);
    release(0);
    fetchers.count(counts.tally());
  }

  @Override
  public void close() throws Exception {
    org.apache.flink.util.IOUtils.closeAll(fetchers, tables);
    super.close();
  }

  private void ask(B events) {
    batches.add(new Batch(parts.form().keep(events)));
    release(MOST_BATCHES_WAITING);
  }

  /** Lets those go that are answered, and waits until no more than so many are left. */
  private void release(int left) {
    while (!batches.isEmpty() && batches.getFirst().isAnswered(batches.size() > left)) {
      answering.finish(batches.removeFirst().events);
    }
    if (!batches.isEmpty()) {
      flushSoon();
    }
  }
}
