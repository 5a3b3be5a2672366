package io.flinklookup.connector.live;

import io.flinklookup.core.block.Block;
import java.util.Arrays;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.util.Collector;

/**
 * Makes of each block one for each subtask of the keyed lookup that follows, at the same
 * parallelism.
 */
final class DivideByKey extends RichFlatMapFunction<Block, Block> {
  private static final long serialVersionUID = 1L;

  private final ByKey<Block, Block> keys;
  private final int keyGroups;

  DivideByKey(ByKey<Block, Block> keys, int keyGroups) {
    this.keys = keys;
    this.keyGroups = keyGroups;
  }

  @Override
  public void flatMap(Block events, Collector<Block> out) {
    int shares = getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks();
    int[] subtasks = new int[events.size()];
    Arrays.setAll(
        subtasks,
        i ->
            KeyGroupRangeAssignment.assignKeyToParallelOperator(
                keys.keyOf(events, i), keyGroups, shares));
    events.divide(subtasks, shares).forEach(out::collect);
  }
}
