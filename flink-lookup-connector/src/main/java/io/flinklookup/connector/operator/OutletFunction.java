package io.flinklookup.connector.operator;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.step.Count;
import org.apache.flink.util.Collector;

/** Counts the events that reach the output. */
public final class OutletFunction extends CountingFunction<Block, Block> {
  public static final String NAME = "output";

  private static final long serialVersionUID = 1L;

  public OutletFunction() {
    super(NAME);
  }

  @Override
  void process(Block events, Context context, Collector<Block> out) {
    if (events.size() > 0) {
      tally().add(Count.WRITTEN, events.size());
      out.collect(events);
    }
  }
}
