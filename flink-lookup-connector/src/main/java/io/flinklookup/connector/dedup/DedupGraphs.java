package io.flinklookup.connector.dedup;

import io.flinklookup.connector.hold.Modes;
import io.flinklookup.connector.hold.Routing;
import java.util.List;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.jspecify.annotations.Nullable;

/**
 * Adds a dedup step to a job. Flink's keys are shards, one for each key group, and never the
 * events' own.
 */
public final class DedupGraphs {
  private DedupGraphs() {}

  /** Pass null as the uid to leave those of both operators to Flink. */
  public static <I, B> SingleOutputStreamOperator<I> add(
      DataStream<I> events, DedupParts<I, B> parts, @Nullable String uid) {
    List<Integer> shardNames =
        Routing.oneOfEachGroup(
            Routing.keyGroups(events.getExecutionEnvironment()), Integer::valueOf);
    SingleOutputStreamOperator<byte[]> parcels =
        events.transform(
            "pack by key",
            PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO,
            new PackOperator<>(parts, shardNames));
    parcels
        .getTransformation()
        .setParallelism(
            events.getParallelism(), events.getTransformation().isParallelismConfigured());
    SingleOutputStreamOperator<I> passed =
        parcels
            .keyBy(parcel -> Parcel.keyOf(parcel), Types.INT)
            .transform(
                parts.rules().step(),
                events.getType(),
                new DedupOperator<>(parts, shardNames, Modes.isBounded(events)))
            .setMaxParallelism(shardNames.size());
    if (uid != null) {
      parcels.uid(uid + " pack");
      passed.uid(uid);
    }
    return passed;
  }
}
