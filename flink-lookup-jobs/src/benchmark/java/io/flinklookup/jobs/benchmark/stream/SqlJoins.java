package io.flinklookup.jobs.benchmark.stream;

import io.flinklookup.jobs.jdbc.Postgres;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.data.RowData;

/**
 * The contestants in SQL. Records go in and out in SQL's own format, so that none pays for a
 * conversion.
 */
record SqlJoins(StreamExecutionEnvironment env, Workload work, Path folder) {
  static final String DATABASE = "benchmark.database";

  static final String LOOKUP_JOIN =
      "SELECT e.n AS id, COALESCE(v.n, -1) AS n FROM events e LEFT JOIN versions FOR SYSTEM_TIME AS OF e.p AS v ON v.k = e.k";

  DataStream<Long> of(String join) throws IOException {
    var tables = StreamTableEnvironment.create(env);
    Schema.Builder events =
        join.equals("sql")
            ? Schema.newBuilder().watermark("t", "t - INTERVAL '0.001' SECOND")
            : Schema.newBuilder().columnByExpression("p", "PROCTIME()");
    tables.createTemporaryView(
        "events", work.events(env, Joins.ROWS, Joins.ROW_TYPE), events.build());
    return digests(tables, query(join, tables), work);
  }

  static DataStream<Long> digests(StreamTableEnvironment tables, String query, Workload work) {
    return tables
        .<RowData>toDataStream(
            tables.sqlQuery(query),
            DataTypes.ROW(
                    DataTypes.FIELD("id", DataTypes.BIGINT()),
                    DataTypes.FIELD("n", DataTypes.BIGINT()))
                .bridgedTo(RowData.class))
        .map(digest(work), Types.LONG);
  }

  private String query(String join, StreamTableEnvironment tables) throws IOException {
    if (join.equals("sql")) {
      tables.createTemporaryView(
          "versions",
          work.table(env, Joins.ROWS, Joins.ROW_TYPE),
          Schema.newBuilder()
              .primaryKey("k")
              .watermark("t", "t - INTERVAL '0.001' SECOND")
              .build());
      return "SELECT e.n AS id, COALESCE(v.n, -1) AS n FROM events e LEFT JOIN versions FOR SYSTEM_TIME AS OF e.t AS v ON e.k = v.k";
    }
    Workload.tableIsLoaded();
    if (join.equals("sql-jdbc")) {
      tables.executeSql(
          "CREATE TEMPORARY TABLE versions (k STRING, n BIGINT) WITH ('connector' = 'jdbc', 'table-name' = 'newest', 'url' = '%s', 'username' = '%s', 'password' = '%s', 'lookup.cache' = 'PARTIAL', 'lookup.partial-cache.max-rows' = '1000000')"
              .formatted(System.getProperty(DATABASE), Postgres.USER, Postgres.PASSWORD));
      return LOOKUP_JOIN;
    }
    tables.executeSql(
        "CREATE CATALOG reference WITH ('type' = 'lookup', 'path' = '" + folder + "/catalog')");
    tables.executeSql(
        "CALL reference.`default`.upload('versions', '"
            + Joins.writeTable(work.shape(), folder)
            + "')");
    tables.executeSql(
        "CREATE TABLE reference.`default`.versions (k STRING, n BIGINT) WITH ('resource.name' = 'versions', 'resource.version' = '1', 'key' = 'k', 'history' = 'changes', 'effective' = 't', 'effective.format' = 'epoch-millis')");
    tables.executeSql("LOAD MODULE lookup WITH ('path' = '" + folder + "/catalog')");
    return switch (join) {
      case "sql-at" ->
          "SELECT n AS id, COALESCE(LOOKUP_AT('versions', k, t, 'n'), -1) AS n FROM events";
      case "sql-hash-map" ->
          "SELECT n AS id, COALESCE(LOOKUP_HASH_MAP('versions', k, 'n'), -1) AS n FROM events";
      default ->
          LOOKUP_JOIN.replace("JOIN versions", "JOIN reference.`default`.versions")
              + " AND v.as_of = e.t";
    };
  }

  private static MapFunction<RowData, Long> digest(Workload work) {
    return row -> work.result(row.getLong(0), row.getLong(1));
  }
}
