package io.flinklookup.connector.hold;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** The key groups of a keyed operator. */
public final class Routing {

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
}
