package io.flinklookup.jobs.benchmark.stream;

import io.flinklookup.connector.datastream.Dedup;
import io.flinklookup.core.dedup.DedupRules;
import io.flinklookup.core.problem.Wording;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.runtime.checkpoint.AbstractCheckpointStats;
import org.apache.flink.runtime.checkpoint.CheckpointStatsSnapshot;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.Collector;

/**
 * One contestant in a process of its own. Takes its name, its state backend, the shape and number
 * of the events, and a folder. Prints steady events a second, a checksum of the keys that passed,
 * and for each checkpoint the events sent by then and its bytes.
 */
public final class DedupRun {
  private static final TypeInformation<Tuple3<String, Long, Long>> TUPLE =
      Types.TUPLE(Types.STRING, Types.LONG, Types.LONG);
  private static final AtomicLong COUNT = new AtomicLong();
  private static final AtomicLong CHECKSUM = new AtomicLong();
  private static final AtomicLong STEADY_UNTIL = new AtomicLong();

  private DedupRun() {}

  public static void main(String[] args) throws Exception {
    var repeats = new Repeats(args[2], Long.parseLong(args[3]));
    var harness = new Harness(args[1], Path.of(args[4]));
    StreamExecutionEnvironment env = harness.environment();
    DataStream<Long> keys =
        args[0].equals("sql")
            ? sql(env, repeats)
            : ofTuples(args[0], env, repeats).map(event -> event.f2, Types.LONG);
    keys.transform("sum", Types.LONG, new Sum()).sinkTo(new DiscardingSink<>());
    List<Long> sent = new ArrayList<>();
    CheckpointStatsSnapshot checkpoints =
        harness.run(env, Repeats.FLOWING, () -> sent.add(Repeats.SENT.get()));
    double perSecond =
        repeats.events()
            * (1 - Repeats.WARM_UP)
            * 1e9
            / (STEADY_UNTIL.get() - Repeats.STEADY_FROM.get());
    System.out.printf("%d %d/%x", (long) perSecond, COUNT.get(), CHECKSUM.get());
    for (int i = 0; i < sent.size() && sent.get(i) < repeats.events(); i++) {
      AbstractCheckpointStats checkpoint = checkpoints.getHistory().getCheckpointById(i + 1L);
      if (checkpoint != null && checkpoint.getStatus().isCompleted()) {
        System.out.print(" " + sent.get(i) + " " + checkpoint.getStateSize());
      }
    }
    System.out.flush();
    System.exit(0);
  }

  private static DataStream<Tuple3<String, Long, Long>> ofTuples(
      String name, StreamExecutionEnvironment env, Repeats repeats) {
    DataStream<Tuple3<String, Long, Long>> events =
        repeats.stream(env, Tuple3::of, TUPLE)
            .assignTimestampsAndWatermarks(
                WatermarkStrategy.<Tuple3<String, Long, Long>>forMonotonousTimestamps()
                    .withTimestampAssigner((event, unused) -> event.f1));
    return name.equals("value-state")
        ? events
            .keyBy(event -> event.f0, Types.STRING)
            .process(new SeenFlag(repeats.window().toMillis()), TUPLE)
        : Dedup.of(events, event -> event.f0)
            .order(Wording.constant(DedupRules.Order.class, name, "order"))
            .within(repeats.window());
  }

  /** It keeps each key for ever, which here gives the same result. */
  private static DataStream<Long> sql(StreamExecutionEnvironment env, Repeats repeats) {
    var tables = StreamTableEnvironment.create(env);
    tables.createTemporaryView(
        "events",
        repeats.stream(env, Joins.ROWS, Joins.ROW_TYPE),
        Schema.newBuilder().watermark("t", "t - INTERVAL '0.001' SECOND").build());
    return tables
        .<RowData>toDataStream(
            tables.sqlQuery(
                "SELECT n FROM (SELECT n, ROW_NUMBER() OVER (PARTITION BY k ORDER BY t) AS place FROM events) WHERE place = 1"),
            DataTypes.ROW(DataTypes.FIELD("n", DataTypes.BIGINT())).bridgedTo(RowData.class))
        .map(row -> row.getLong(0), Types.LONG);
  }

  /** The function that users write: a flag for each key, and a timer that clears it. */
  private static final class SeenFlag
      extends KeyedProcessFunction<String, Tuple3<String, Long, Long>, Tuple3<String, Long, Long>> {
    private static final long serialVersionUID = 1L;

    private final long windowMillis;
    private transient ValueState<Boolean> seen;

    SeenFlag(long windowMillis) {
      this.windowMillis = windowMillis;
    }

    @Override
    public void open(OpenContext context) {
      seen = getRuntimeContext().getState(new ValueStateDescriptor<>("seen", Types.BOOLEAN));
    }

    @Override
    public void processElement(
        Tuple3<String, Long, Long> event,
        Context context,
        Collector<Tuple3<String, Long, Long>> out)
        throws IOException {
      if (seen.value() == null) {
        seen.update(true);
        context.timerService().registerEventTimeTimer(event.f1 + windowMillis);
        out.collect(event);
      }
    }

    @Override
    public void onTimer(
        long time, OnTimerContext context, Collector<Tuple3<String, Long, Long>> out) {
      seen.clear();
    }
  }

  /**
   * The clock stops at the last event out, so that timers that fire only because the run ends do
   * not count.
   */
  private static final class Sum extends AbstractStreamOperator<Long>
      implements OneInputStreamOperator<Long, Long> {
    private static final long serialVersionUID = 1L;

    private long count;
    private long sum;
    private long lastOut;

    @Override
    public void processElement(StreamRecord<Long> key) {
      sum += Repeats.mix(key.getValue());
      if (++count % 100 == 0) {
        lastOut = System.nanoTime();
      }
    }

    @Override
    public void finish() {
      STEADY_UNTIL.accumulateAndGet(lastOut == 0 ? System.nanoTime() : lastOut, Math::max);
      COUNT.addAndGet(count);
      CHECKSUM.addAndGet(sum);
    }
  }
}
