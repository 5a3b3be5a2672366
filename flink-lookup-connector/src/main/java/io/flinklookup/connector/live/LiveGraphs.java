package io.flinklookup.connector.live;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.live.TableMessage;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.step.EventAccessor;
import java.util.List;
import java.util.Objects;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.transformations.WithBoundedness;
import org.jspecify.annotations.Nullable;

/** Adds the operators of a live lookup to a job. */
public final class LiveGraphs {
  private LiveGraphs() {}

  /**
   * The streams of one lookup.
   *
   * @param keyed whether both are shuffled by key; if not, the table is broadcast
   * @param uid that of the lookup, from which the feed's derives; null to leave both to Flink
   */
  public record Inputs<B, R>(
      DataStream<B> events,
      DataStream<R> table,
      TableFeed<R> feed,
      boolean keyed,
      @Nullable String uid) {}

  public static <B, R, O> SingleOutputStreamOperator<O> add(
      Inputs<B, R> inputs, LiveLookup<B, O> lookup, TypeInformation<O> type) {
    StreamExecutionEnvironment env = inputs.events().getExecutionEnvironment();
    int keyGroups = inputs.keyed() && !isBatch(inputs) ? keyGroups(env) : 0;
    var feed =
        new TableFeedOperator<>(
            inputs.feed(),
            lookup.live().history(),
            isBounded(inputs.table()),
            keyGroups == 0 ? List.of(Key.EMPTY) : KeyedHome.keyOfEachGroup(keyGroups));
    SingleOutputStreamOperator<byte[]> messages =
        inputs
            .table()
            .transform(
                lookup.rules().table(),
                PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO,
                feed);
    Transformation<R> source = inputs.table().getTransformation();
    messages
        .getTransformation()
        .setParallelism(source.getParallelism(), source.isParallelismConfigured());

    SerializerConfig serializers = env.getConfig().getSerializerConfig();
    var operator =
        new LiveLookupOperator<>(
            lookup,
            keyGroups,
            inputs.events().getType().createSerializer(serializers),
            inputs.table().getType().createSerializer(serializers));
    // A stream that the user has keyed must not make a broadcast lookup a keyed operator.
    DataStream<B> events = new DataStream<>(env, inputs.events().getTransformation());
    SingleOutputStreamOperator<O> result =
        keyGroups == 0
            ? events.connect(messages.broadcast()).transform(lookup.rules().step(), type, operator)
            : events
                .connect(messages)
                .keyBy(
                    new EventKey<>(lookup.accessor()),
                    message -> Home.name(TableMessage.decode(message).key()),
                    Types.STRING)
                .transform(lookup.rules().step(), type, operator)
                .setMaxParallelism(keyGroups);
    if (inputs.uid() != null) {
      messages.uid(inputs.uid() + " table");
      result.uid(inputs.uid());
    }
    return result;
  }

  /** Whether the stream ends by itself. */
  public static boolean isBounded(DataStream<?> stream) {
    return stream.getTransformation().getTransitivePredecessors().stream()
        .noneMatch(
            step ->
                step instanceof WithBoundedness source
                    && source.getBoundedness() != Boundedness.BOUNDED);
  }

  /**
   * In BATCH mode, keyed state holds one key at a time, which is no use to an event that was held.
   */
  private static boolean isBatch(Inputs<?, ?> inputs) {
    RuntimeExecutionMode mode =
        inputs
            .events()
            .getExecutionEnvironment()
            .getConfiguration()
            .get(ExecutionOptions.RUNTIME_MODE);
    return mode == RuntimeExecutionMode.BATCH
        || (mode == RuntimeExecutionMode.AUTOMATIC
            && isBounded(inputs.events())
            && isBounded(inputs.table()));
  }

  /**
   * The default must not follow the parallelism, or a savepoint could not be restored at another.
   */
  private static int keyGroups(StreamExecutionEnvironment env) {
    return env.getMaxParallelism() > 0
        ? env.getMaxParallelism()
        : KeyGroupRangeAssignment.DEFAULT_LOWER_BOUND_MAX_PARALLELISM;
  }

  /**
   * A shuffled batch holds one event. One that has no key needs no table, so any subtask will do.
   */
  private record EventKey<B>(EventAccessor<B, ?, ?> accessor) implements KeySelector<B, String> {
    @Override
    public String getKey(B event) {
      try {
        return Home.name(Objects.requireNonNullElse(accessor.key(event, 0), Key.EMPTY));
      } catch (BadValueException reportedByTheLookup) {
        return Home.name(Key.EMPTY);
      }
    }
  }
}
