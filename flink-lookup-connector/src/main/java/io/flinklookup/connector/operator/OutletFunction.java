package io.flinklookup.connector.operator;

import io.flinklookup.connector.storage.SharedPaths;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.step.Count;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.util.Collector;

/**
 * Counts the events that reach the output. As the last of its chain it starts first, so it also
 * checks the job's paths.
 */
public final class OutletFunction extends CountingFunction<Block, Block> {
  public static final String NAME = "output";

  private static final long serialVersionUID = 1L;

  private final SharedPaths paths;

  public OutletFunction(SharedPaths paths) {
    super(NAME);
    this.paths = paths;
  }

  @Override
  public void open(OpenContext context) {
    paths.requireReached(getRuntimeContext().getTaskInfo().getAttemptNumber());
  }

  @Override
  void process(Block events, Context context, Collector<Block> out) {
    if (events.size() > 0) {
      tally().add(Count.WRITTEN, events.size());
      out.collect(events);
    }
  }
}
