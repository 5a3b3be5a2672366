package io.flinklookup.connector.live;

import io.flinklookup.connector.hold.Routing;
import io.flinklookup.connector.operator.StoredTally;
import io.flinklookup.connector.serial.BlockType;
import io.flinklookup.core.block.Block;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/** Adds a job file's lookups in live tables, whose events come in blocks. */
public final class BlockLookups {
  private BlockLookups() {}

  /** Pass the encoded messages of a {@link io.flinklookup.core.live.TableReader} as the table. */
  public static SingleOutputStreamOperator<Block> add(
      DataStream<Block> events,
      DataStream<byte[]> table,
      LiveLookup<Block, Block, Block> lookup,
      boolean keyed) {
    String uid = StoredTally.nameOf(lookup.rules().step());
    DataStream<Block> routed =
        LiveGraphs.shuffles(keyed, events, table)
            ? events
                .flatMap(
                    new DivideByKey(
                        ByKey.of(lookup), Routing.keyGroups(events.getExecutionEnvironment())),
                    BlockType.INSTANCE)
                .name("divide by key")
                .uid(uid + " divide")
            : events;
    return LiveGraphs.add(
        new LiveGraphs.Inputs<>(routed, table, new TableFeed.OfMessages(), keyed, uid),
        lookup,
        BlockType.INSTANCE);
  }
}
