package io.flinklookup.connector.operator;

import io.flinklookup.connector.table.PinnedTable;
import io.flinklookup.core.resolver.Search;
import io.flinklookup.core.table.Table;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Looks events up in a loaded table. The table is whole before the first event comes, so nothing
 * waits for it and nothing is shuffled.
 *
 * @param <I> a record of the events' stream
 * @param <B> a batch of events
 * @param <O> what the step emits
 */
public final class LoadedLookupOperator<I, B, O> extends TableLookupOperator<I, B, O> {
  private static final long serialVersionUID = 1L;

  /** Pass {@code reload} to use these tables even where a restored job had others. */
  public LoadedLookupOperator(List<PinnedTable> pinned, boolean reload, StepParts<I, B, O> parts) {
    super(pinned, reload, parts);
  }

  @Override
  Consumer<B> start(Map<String, Table<?>> loaded) {
    return new Answering<>(parts, tally(), new Search(parts.route(), loaded), output)::run;
  }

  @Override
  protected void flush() {
    handOn();
  }
}
