package io.flinklookup.connector.live;

import static java.util.stream.Collectors.groupingBy;

import io.flinklookup.connector.operator.StoredTally;
import io.flinklookup.connector.serial.BlockType;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.step.EventAccessor;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.Collector;

/** Adds a job file's lookups in live tables, whose events come in blocks. */
public final class BlockLookups {
  private BlockLookups() {}

  /** Pass the encoded messages of a {@link TableReader} as the table. */
  public static SingleOutputStreamOperator<Block> add(
      DataStream<Block> events,
      DataStream<byte[]> table,
      LiveLookup<Block, Block, Block> lookup,
      boolean keyed) {
    String uid = StoredTally.nameOf(lookup.rules());
    int keyGroups = keyed ? LiveGraphs.keyGroups(events, table) : 0;
    DataStream<Block> routed =
        keyGroups == 0
            ? events
            : events
                .flatMap(new Divide(lookup.parts().accessor(), keyGroups), BlockType.INSTANCE)
                .name("divide by key")
                .uid(uid + " divide");
    return LiveGraphs.add(
        new LiveGraphs.Inputs<>(routed, table, new TableFeed.OfMessages(), keyed, uid),
        lookup,
        BlockType.INSTANCE);
  }

  /**
   * Makes a block for each of the lookup's subtasks, which its first event's key then leads there.
   */
  private static final class Divide extends RichFlatMapFunction<Block, Block> {
    private static final long serialVersionUID = 1L;

    private final EventAccessor<Block, ?, ?> accessor;
    private final int keyGroups;

    Divide(EventAccessor<Block, ?, ?> accessor, int keyGroups) {
      this.accessor = accessor;
      this.keyGroups = keyGroups;
    }

    @Override
    public void flatMap(Block events, Collector<Block> out) {
      int subtasks = getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks();
      Map<Integer, List<Integer>> shares =
          IntStream.range(0, events.size())
              .boxed()
              .collect(
                  groupingBy(
                      i ->
                          KeyGroupRangeAssignment.assignKeyToParallelOperator(
                              LiveGraphs.routeOf(accessor, events, i), keyGroups, subtasks)));
      for (List<Integer> indexes : shares.values()) {
        out.collect(events.view(indexes));
      }
    }
  }
}
