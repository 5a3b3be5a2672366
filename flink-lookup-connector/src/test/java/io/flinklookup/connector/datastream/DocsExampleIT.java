package io.flinklookup.connector.datastream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.flinklookup.connector.TestCluster;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.OutputTag;
import org.junit.jupiter.api.Test;

/** The examples of docs/datastream.md and docs/dedup.md. */
public final class DocsExampleIT {
  public record Rate(String currency, Instant time, Double euros) {}

  public record Trade(String currency, Instant time) {}

  public record Priced(Trade trade, Double euros) {}

  @Test
  void runsAsItIsPrinted() throws Exception {
    StreamExecutionEnvironment env = TestCluster.environment(2, Map.of());
    Instant noon = Instant.parse("2026-03-01T12:00:00Z");
    DataStream<Rate> rateStream =
        env.fromData(new Rate("USD", noon.minusSeconds(600), 0.9), new Rate("USD", noon, 0.8));
    DataStream<Trade> trades =
        env.fromData(new Trade("USD", noon), new Trade("NOK", noon), new Trade("USD", Instant.MAX));
    var rejects = new OutputTag<Rejected<Trade>>("rejects") {};

    var rates = LookupTable.changes(rateStream, Rate::currency, Rate::time);
    SingleOutputStreamOperator<Priced> priced =
        Lookup.of(trades, Trade::currency)
            .in(rates)
            .time(Trade::time)
            .offset(Duration.ofMinutes(-5))
            .sideOutputRejects(rejects)
            .uid("price")
            .join((trade, rate) -> new Priced(trade, rate.isHit() ? rate.row().euros() : null));

    assertThat(
            priced
                .map(result -> result.trade().currency() + " " + result.euros())
                .union(priced.getSideOutput(rejects).map(reject -> reject.outcome().label()))
                .executeAndCollect(4))
        .containsExactlyInAnyOrder("USD 0.9", "NOK null", "bad-time");
  }

  @Test
  void dedupRunsAsItIsPrinted() throws Exception {
    Instant noon = Instant.parse("2026-03-01T12:00:00Z");
    DataStream<Trade> trades =
        TestCluster.environment(2, Map.of())
            .fromData(new Trade("USD", noon.plusSeconds(60)), new Trade("USD", noon));
    var duplicates = new OutputTag<Trade>("duplicates") {};
    var rejects = new OutputTag<Rejected<Trade>>("rejects") {};

    SingleOutputStreamOperator<Trade> distinct =
        Dedup.of(trades, Trade::currency)
            .time(Trade::time)
            .sideOutputDuplicates(duplicates)
            .sideOutputRejects(rejects)
            .uid("dedup")
            .within(Duration.ofMinutes(10));

    assertThat(distinct.executeAndCollect(2)).containsExactly(new Trade("USD", noon));
  }

  @Test
  void withNowhereToRejectAnEventTheJobFails() {
    StreamExecutionEnvironment env = TestCluster.environment(1, Map.of());
    var rates =
        LookupTable.changes(
            env.fromData(new Rate("USD", Instant.EPOCH, 1.0)), Rate::currency, Rate::time);
    DataStream<Boolean> hits =
        Lookup.of(env.fromData(new Trade("USD", Instant.MAX)), Trade::currency)
            .in(rates)
            .time(Trade::time)
            .join((trade, rate) -> rate.isHit());
    assertThatThrownBy(() -> hits.executeAndCollect(1))
        .hasStackTraceContaining("use sideOutputRejects");
  }
}
