package io.flinklookup.connector.hold;

import java.util.Arrays;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.transformations.WithBoundedness;

/** How Flink will run a job. */
public final class Modes {
  private Modes() {}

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
            && Arrays.stream(inputs).allMatch(Modes::isBounded));
  }
}
