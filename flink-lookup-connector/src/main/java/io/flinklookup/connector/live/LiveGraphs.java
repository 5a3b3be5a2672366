package io.flinklookup.connector.live;

import io.flinklookup.connector.hold.Modes;
import io.flinklookup.connector.hold.Routing;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.live.TableMessage;
import java.util.List;
import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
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
  public record Inputs<I, R>(
      DataStream<I> events,
      DataStream<R> table,
      TableFeed<R> feed,
      boolean keyed,
      @Nullable String uid) {}

  public static <I, B, R, O> SingleOutputStreamOperator<O> add(
      Inputs<I, R> inputs, LiveLookup<I, B, O> lookup, TypeInformation<O> type) {
    StreamExecutionEnvironment env = inputs.events().getExecutionEnvironment();
    int keyGroups =
        shuffles(inputs.keyed(), inputs.events(), inputs.table()) ? Routing.keyGroups(env) : 0;
    boolean whole = inputs.feed().isWholeAtItsEnd() && Modes.isBounded(inputs.table());
    var feed =
        new TableFeedOperator<>(
            inputs.feed(),
            lookup.live().history(),
            whole,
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
            lookup, keyGroups, inputs.table().getType().createSerializer(serializers), whole);

    // A stream that the user has keyed must not make a broadcast lookup a keyed operator.
    DataStream<I> events = new DataStream<>(env, inputs.events().getTransformation());
    SingleOutputStreamOperator<O> result =
        keyGroups == 0
            ? events.connect(messages.broadcast()).transform(lookup.rules().step(), type, operator)
            : events
                .connect(messages)
                .keyBy(
                    ByKey.of(lookup),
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

  /**
   * In BATCH mode, keyed state holds one key at a time, which is no use to an event that was held.
   */
  static boolean shuffles(boolean keyed, DataStream<?> events, DataStream<?> table) {
    return keyed && !Modes.isBatch(events, table);
  }
}
