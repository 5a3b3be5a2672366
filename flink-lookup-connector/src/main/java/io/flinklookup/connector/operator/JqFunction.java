package io.flinklookup.connector.operator;

import static java.util.Objects.requireNonNull;

import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.connector.table.PinnedTable;
import io.flinklookup.connector.table.RestoredTables;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.enrich.EventTime;
import io.flinklookup.core.jq.JqRules;
import io.flinklookup.core.jq.JqStep;
import io.flinklookup.core.jq.LookupFunctions;
import io.flinklookup.core.read.LineNumbers;
import io.flinklookup.core.step.Rejection;
import io.flinklookup.core.table.TableDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** A jq step of a job. */
public final class JqFunction extends CountingFunction<Block, Block> {
  private static final long serialVersionUID = 1L;

  private final JqRules rules;
  private final @Nullable EventTime time;
  private final List<PinnedTable> pinned;
  private final boolean reload;
  private transient @Nullable RestoredTables tables;
  private transient @Nullable JqStep step;

  /** Pass {@code reload} to use these tables even where a restored job had others. */
  public JqFunction(
      JqRules rules, @Nullable EventTime time, List<PinnedTable> pinned, boolean reload) {
    super(StoredTally.nameOf(rules.step()));
    this.rules = rules;
    this.time = time;
    this.pinned = pinned;
    this.reload = reload;
  }

  @Override
  void restore(OperatorStateStore store) throws Exception {
    tables = new RestoredTables(store, reload);
    Map<String, LookupFunctions.Named> named = new HashMap<>();
    for (PinnedTable table : pinned) {
      TableDefinition definition = table.content().definition();
      named.put(
          definition.name(),
          new LookupFunctions.Named(
              tables.open(table), definition.keyParts(), table.content().columns()));
    }
    step = new JqStep(rules, time, named, tally(), new LineNumbers(new FlinkStorage()));
  }

  @Override
  void process(Block events, Context context, Collector<Block> out) {
    requireNonNull(step)
        .run(
            events,
            new JqStep.Output() {
              @Override
              public void accept(Block results) {
                out.collect(results);
              }

              @Override
              public void reject(Block alone, Rejection why) {
                SideOutputs.reject(alone, why, context::output);
              }
            });
  }

  @Override
  public void close() {
    if (tables != null) {
      tables.close();
    }
  }
}
