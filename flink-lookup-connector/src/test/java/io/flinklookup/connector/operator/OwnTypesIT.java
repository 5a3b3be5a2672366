package io.flinklookup.connector.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.core.file.Position;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.loaded.Row;
import io.flinklookup.core.resolver.Resolution;
import io.flinklookup.core.step.EventAccessor;
import io.flinklookup.core.step.Finding;
import io.flinklookup.core.time.Times;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.OutputTag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A type that knows nothing of blocks or JSON goes through the same operator. */
public final class OwnTypesIT {
  private static final OutputTag<String> REJECTS = new OutputTag<>("rejects", Types.STRING);

  public record Trade(String currency, Instant time) {}

  @Test
  void tradesAreEnrichedAndRejected(@TempDir Path folder) throws Exception {
    try (SharedTables.Lease rates = Rates.load(folder)) {
      SingleOutputStreamOperator<String> priced =
          Rates.environment(2, Map.of())
              .fromData(
                  new Trade("c3", Rates.day(4)),
                  new Trade("c3", Rates.day(-1)),
                  new Trade("c7", Rates.day(99)))
              .rebalance()
              .process(
                  new LoadedLookupFunction<>(
                      rates.pinned(), Rates.RULES, new TradeAccessor(), new TradeReporter()),
                  Types.STRING);
      assertThat(priced.union(priced.getSideOutput(REJECTS)).executeAndCollect(4))
          .containsExactlyInAnyOrder("c3 at 3.4", "c7 at 7.9", "c3 is not-yet");
    }
  }

  private record TradeAccessor() implements EventAccessor<Trade, Row, String> {
    @Override
    public int size(Trade trade) {
      return 1;
    }

    @Override
    public Key key(Trade trade, int index) {
      return Key.of(trade.currency());
    }

    @Override
    public long time(Trade trade, int index) {
      return Times.of(trade.time());
    }

    @Override
    public Position position(Trade trade, int index) {
      return null;
    }

    @Override
    public Trade detach(Trade trade, int index) {
      return trade;
    }

    @Override
    public void write(Trade trade, int index, Resolution<Row> answer, Consumer<String> out) {
      out.accept(trade.currency() + " at " + answer.row().value(0).text());
    }

    @Override
    public void remove(Trade trade, int index) {}

    @Override
    public void finish(Trade trade, Consumer<String> out) {}
  }

  private record TradeReporter() implements Reporter<Trade> {
    @Override
    public void reject(Trade trade, Finding finding, ProcessFunction<?, ?>.Context context) {
      context.output(REJECTS, trade.currency() + " is " + finding.answer().outcome().label());
    }

    @Override
    public void miss(Supplier<Finding> finding, ProcessFunction<?, ?>.Context context) {}
  }
}
