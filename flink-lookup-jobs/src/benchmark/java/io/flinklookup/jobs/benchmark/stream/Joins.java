package io.flinklookup.jobs.benchmark.stream;

import io.flinklookup.connector.datastream.FileTable;
import io.flinklookup.connector.datastream.Lookup;
import io.flinklookup.connector.datastream.LookupTable;
import io.flinklookup.connector.datastream.StreamTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.stream.LongStream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.util.function.SerializableFunction;

/** The contestants. Each gives, for every event, its {@link Workload#result}. */
final class Joins {
  private static final TypeInformation<Tuple3<String, Long, Long>> TUPLE =
      Types.TUPLE(Types.STRING, Types.LONG, Types.LONG);

  static final InternalTypeInfo<RowData> ROW_TYPE =
      InternalTypeInfo.of(
          (RowType)
              DataTypes.ROW(
                      DataTypes.FIELD("k", DataTypes.STRING().notNull()),
                      DataTypes.FIELD("t", DataTypes.TIMESTAMP_LTZ(3)),
                      DataTypes.FIELD("n", DataTypes.BIGINT()))
                  .getLogicalType());
  static final Workload.Maker<RowData> ROWS =
      (key, millis, number) ->
          GenericRowData.of(
              StringData.fromString(key), TimestampData.fromEpochMillis(millis), number);

  private Joins() {}

  static DataStream<Long> loaded(StreamExecutionEnvironment env, Workload work, Path folder)
      throws IOException {
    Path file = writeTable(work.shape(), folder);
    Workload.tableIsLoaded();
    FileTable table =
        LookupTable.files(file.toString())
            .key("k")
            .changes(FileTable.Time.of("t", "epoch-millis", ZoneOffset.UTC))
            .take("n");
    return lookUp(env, work, table, row -> row.getLong("n"));
  }

  static DataStream<Long> live(
      StreamExecutionEnvironment env, Workload work, StreamTable.Placement placement) {
    var table =
        LookupTable.changes(
            work.table(env, Tuple3::of, TUPLE), row -> row.f0, row -> Instant.ofEpochMilli(row.f1));
    return lookUp(env, work, table.placement(placement), row -> row.f2);
  }

  private static <R> DataStream<Long> lookUp(
      StreamExecutionEnvironment env,
      Workload work,
      LookupTable<R> table,
      SerializableFunction<R, Long> number) {
    return Lookup.of(work.events(env, Tuple3::of, TUPLE), event -> event.f0)
        .in(table)
        .time(event -> Instant.ofEpochMilli(event.f1))
        .join(
            (event, result) ->
                work.result(event.f2, result.row() == null ? -1 : number.apply(result.row())),
            Types.LONG);
  }

  static Path writeTable(Shape shape, Path folder) throws IOException {
    return Files.write(
        folder.resolve("table.jsonl"),
        LongStream.range(0, shape.rows())
            .mapToObj(
                row ->
                    "{\"k\":\""
                        + shape.key(row)
                        + "\",\"t\":"
                        + shape.effective(row)
                        + ",\"n\":"
                        + row
                        + "}")
            .toList());
  }
}
