package io.flinklookup.connector.dedup;

import io.flinklookup.connector.hold.Routing;
import io.flinklookup.connector.operator.StoredTally;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.dedup.DedupStep;
import io.flinklookup.core.dedup.Memory;
import io.flinklookup.core.problem.BadValueException;
import java.util.List;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/**
 * Adds a dedup step to a job. Flink's keys are shards, one for each key group, and never the
 * events' own.
 */
public final class DedupGraphs {
  private DedupGraphs() {}

  public static <I, B> SingleOutputStreamOperator<I> add(
      DataStream<I> events, DedupParts<I, B> parts) {
    ByShard<B> route = route(events, parts);
    return events
        .keyBy(Routing.byFirstEvent(parts.form(), route), Types.INT)
        .transform(
            parts.rules().step(),
            events.getType(),
            new DedupOperator<>(parts, route.names(), Routing.isBounded(events)))
        .setMaxParallelism(route.names().size());
  }

  public static SingleOutputStreamOperator<Block> addForBlocks(
      DataStream<Block> events, DedupParts<Block, Block> parts) {
    String uid = StoredTally.nameOf(parts.rules().step());
    return add(Routing.divide(events, route(events, parts), uid), parts).uid(uid);
  }

  private static <B> ByShard<B> route(DataStream<?> events, DedupParts<?, B> parts) {
    return new ByShard<>(
        parts.events(),
        Routing.oneOfEachGroup(
            Routing.keyGroups(events.getExecutionEnvironment()), Integer::valueOf));
  }

  private record ByShard<B>(DedupStep.Events<B, ?> reader, List<Integer> names)
      implements Routing.Route<B, Integer> {
    @Override
    public Integer of(B events, int index) {
      try {
        return names.get(Memory.shardOf(reader.key(events, index), names.size()));
      } catch (BadValueException reportedByTheStep) {
        return names.get(0);
      }
    }
  }
}
