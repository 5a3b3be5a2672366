package io.flinklookup.connector.hold;

import static java.util.stream.Collectors.groupingBy;

import io.flinklookup.connector.batch.EventForm;
import io.flinklookup.connector.serial.BlockType;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.hold.Held;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.transformations.WithBoundedness;
import org.apache.flink.util.Collector;

/** Leads events to the subtasks of a keyed operator. */
public final class Routing {
  /**
   * An event's key, as Flink knows it.
   *
   * @param <B> a batch of events
   * @param <K> the type of the key
   */
  public interface Route<B, K> extends Serializable {
    K of(B events, int index);
  }

  private Routing() {}

  /**
   * The default must not follow the parallelism, or a savepoint could not be restored at another.
   */
  public static int keyGroups(StreamExecutionEnvironment env) {
    return env.getMaxParallelism() > 0
        ? env.getMaxParallelism()
        : KeyGroupRangeAssignment.DEFAULT_LOWER_BOUND_MAX_PARALLELISM;
  }

  /** For each key group, the first of the candidates that falls into it. */
  public static <K> List<K> oneOfEachGroup(int groups, IntFunction<K> candidates) {
    Map<Integer, K> found = new TreeMap<>();
    for (int i = 0; found.size() < groups; i++) {
      found.putIfAbsent(
          KeyGroupRangeAssignment.assignToKeyGroup(candidates.apply(i), groups),
          candidates.apply(i));
    }
    return List.copyOf(found.values());
  }

  /** All events of a record belong to one subtask, so the first speaks for them. */
  public static <I, B, K> KeySelector<I, K> byFirstEvent(EventForm<I, B> form, Route<B, K> route) {
    return new FirstEvent<>(form, route);
  }

  /** Whether the stream ends by itself. */
  public static boolean isBounded(DataStream<?> stream) {
    return stream.getTransformation().getTransitivePredecessors().stream()
        .noneMatch(
            step ->
                step instanceof WithBoundedness source
                    && source.getBoundedness() != Boundedness.BOUNDED);
  }

  public static boolean isBatch(DataStream<?>... inputs) {
    RuntimeExecutionMode mode =
        inputs[0].getExecutionEnvironment().getConfiguration().get(ExecutionOptions.RUNTIME_MODE);
    return mode == RuntimeExecutionMode.BATCH
        || (mode == RuntimeExecutionMode.AUTOMATIC
            && Arrays.stream(inputs).allMatch(Routing::isBounded));
  }

  /**
   * Makes of each block one for each subtask of the keyed operator that follows, at the same
   * parallelism.
   */
  public static DataStream<Block> divide(
      DataStream<Block> events, Route<Block, ?> route, String uid) {
    return events
        .flatMap(new Divide(route, keyGroups(events.getExecutionEnvironment())), BlockType.INSTANCE)
        .name("divide by key")
        .uid(uid + " divide");
  }

  private record FirstEvent<I, B, K>(EventForm<I, B> form, Route<B, K> route)
      implements KeySelector<I, K> {
    @Override
    public K getKey(I record) {
      return route.of(form.alone(record, Held.NO_TIMESTAMP), 0);
    }
  }

  private static final class Divide extends RichFlatMapFunction<Block, Block> {
    private static final long serialVersionUID = 1L;

    private final Route<Block, ?> route;
    private final int keyGroups;

    Divide(Route<Block, ?> route, int keyGroups) {
      this.route = route;
      this.keyGroups = keyGroups;
    }

    @Override
    public void flatMap(Block events, Collector<Block> out) {
      int shares = getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks();
      IntStream.range(0, events.size())
          .boxed()
          .collect(
              groupingBy(
                  i ->
                      KeyGroupRangeAssignment.assignKeyToParallelOperator(
                          route.of(events, i), keyGroups, shares)))
          .values()
          .forEach(indexes -> out.collect(events.view(indexes)));
    }
  }
}
