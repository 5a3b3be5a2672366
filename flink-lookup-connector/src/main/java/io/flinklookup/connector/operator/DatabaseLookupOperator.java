package io.flinklookup.connector.operator;

import io.flinklookup.connector.jdbc.DatabaseContent;
import io.flinklookup.connector.jdbc.Fetchers;
import io.flinklookup.connector.table.PinnedTable;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.step.LookupStep;
import io.flinklookup.core.table.Table;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.flink.runtime.execution.SuppressRestartsException;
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
@SuppressWarnings("NullAway.Init") // The transient fields are set in start.
final class DatabaseLookupOperator<I, B, O> extends TableLookupOperator<I, B, O> {
  private static final long serialVersionUID = 1L;
  private static final int MOST_BATCHES_WAITING = 32;

  private final List<DatabaseContent> asked;

  private transient Fetchers fetchers;
  private transient Answering<B, O> answering;
  private transient Deque<Batch> batches;

  /**
   * Pass the loaded tables that are on the route too, and whether to use those even where a
   * restored job had others.
   */
  DatabaseLookupOperator(
      List<DatabaseContent> asked,
      List<PinnedTable> pinned,
      boolean reload,
      StepParts<I, B, O> parts) {
    super(pinned, reload, parts);
    this.asked = asked;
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
  Consumer<B> start(Map<String, Table<?>> loaded) {
    fetchers =
        new Fetchers(parts.route(), loaded, asked, parts.rules().options(), getMetricGroup());
    answering = new Answering<>(parts, tally(), fetchers.round().search(), output);
    batches = new ArrayDeque<>();
    return this::ask;
  }

  @Override
  protected void lingered() {
    handOn();
    release(MOST_BATCHES_WAITING);
  }

  @Override
  protected void flush() {
    handOn();
    release(0);
    fetchers.count(tally());
  }

  @Override
  public void close() throws Exception {
    if (fetchers != null) {
      fetchers.close();
    }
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
