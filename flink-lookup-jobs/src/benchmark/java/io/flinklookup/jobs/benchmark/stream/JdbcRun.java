package io.flinklookup.jobs.benchmark.stream;

import io.flinklookup.connector.datastream.Lookup;
import io.flinklookup.connector.datastream.LookupTable;
import io.flinklookup.connector.jdbc.Database;
import io.flinklookup.jobs.jdbc.Postgres;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.apache.flink.api.common.functions.RichFilterFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

/**
 * One contestant of {@link JdbcBenchmark}. Takes its name, the cache, the number of events and a
 * folder; prints events a second and a checksum.
 */
public final class JdbcRun {
  private static final int CACHED_ROWS = 100_000;
  private static final AtomicLong FIRST = new AtomicLong();
  private static final AtomicLong LAST = new AtomicLong();
  private static final LongAdder CHECKSUM = new LongAdder();

  private JdbcRun() {}

  public static void main(String[] args) throws Exception {
    // The first job warms Java and the database up. The second has caches of its own.
    run(args);
    FIRST.set(0);
    CHECKSUM.reset();
    run(args);
    System.out.println(
        (long) (Integer.parseInt(args[2]) * 1e9 / (LAST.get() - FIRST.get()))
            + " "
            + CHECKSUM.sum());
    System.exit(0);
  }

  private static void run(String[] args) throws Exception {
    int count = Integer.parseInt(args[2]);
    boolean cached = args[1].equals("cold");
    var harness = new Harness("hashmap", Path.of(args[3]));
    StreamExecutionEnvironment env = harness.environment();
    if (args[0].equals("sql-wide")) {
      env.configure(
          Configuration.fromMap(Map.of("table.exec.async-lookup.buffer-capacity", "2000")));
    }
    DataStream<Long> ids = env.fromSequence(0, count - 1);
    var work = new Workload(Shape.PLAIN, count, false, false);
    (args[0].equals("java")
            ? java(ids, cached, work)
            : sql(ids, args[0].equals("flink"), cached, work))
        .filter(new Sum())
        .sinkTo(new DiscardingSink<>());
    harness.run(env, new CompletableFuture<>(), () -> {});
  }

  /** By Zipf's law over all rows. A tenth of the events ask for keys that are not there. */
  private static String key(long id) {
    if (FIRST.get() == 0) {
      FIRST.compareAndSet(0, System.nanoTime());
    }
    long rank = (long) Math.pow(JdbcBenchmark.ROWS, new SplittableRandom(id).nextDouble()) - 1;
    return (id % 10 == 0 ? "X" : "P") + rank * 7919 % JdbcBenchmark.ROWS;
  }

  private static DataStream<Long> java(DataStream<Long> ids, boolean cached, Workload work) {
    Database items =
        Database.table(System.getProperty(SqlJoins.DATABASE), "items")
            .as(Postgres.USER, Postgres.PASSWORD);
    return Lookup.of(ids, JdbcRun::key)
        .in(
            LookupTable.jdbc(
                    cached
                        ? items.onDemand(
                            CACHED_ROWS, Duration.ofMinutes(10), Duration.ofMinutes(10))
                        : items.uncached())
                .key("k")
                .take("n"))
        .join(
            (id, result) -> work.result(id, result.row() == null ? -1 : result.row().getLong("n")),
            Types.LONG);
  }

  private static DataStream<Long> sql(
      DataStream<Long> ids, boolean peer, boolean cached, Workload work) {
    var tables = StreamTableEnvironment.create(ids.getExecutionEnvironment());
    tables.createTemporaryView(
        "events",
        ids.map(id -> Joins.ROWS.make(key(id), 0, id), Joins.ROW_TYPE),
        Schema.newBuilder().columnByExpression("p", "PROCTIME()").build());
    String options =
        peer
            ? "'connector' = 'jdbc', 'table-name' = 'items', 'url' = '%s', 'username' = '%s', 'password' = '%s'"
                + (cached
                    ? ", 'lookup.cache' = 'PARTIAL', 'lookup.partial-cache.max-rows' = '"
                        + CACHED_ROWS
                        + "'"
                    : "")
            : "'connector' = 'lookup', 'key' = 'k', 'jdbc.table' = 'items', 'jdbc.url' = '%s', 'jdbc.user' = '%s', 'jdbc.password' = '%s', 'jdbc.cache' = "
                + (cached ? "'on-demand'" : "'none'");
    tables.executeSql(
        "CREATE TEMPORARY TABLE versions (k STRING, n BIGINT) WITH ("
            + options.formatted(
                System.getProperty(SqlJoins.DATABASE), Postgres.USER, Postgres.PASSWORD)
            + ")");
    return SqlJoins.digests(tables, SqlJoins.LOOKUP_JOIN, work);
  }

  private static final class Sum extends RichFilterFunction<Long> {
    private static final long serialVersionUID = 1L;

    @Override
    public boolean filter(Long digest) {
      CHECKSUM.add(digest);
      return false;
    }

    @Override
    public void close() {
      LAST.set(System.nanoTime());
    }
  }
}
