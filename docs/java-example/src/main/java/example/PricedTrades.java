package example;

import io.flinklookup.connector.datastream.Lookup;
import io.flinklookup.connector.datastream.LookupTable;
import io.flinklookup.connector.datastream.Rejected;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/** Prices a trade at the rate of five minutes before it. */
public final class PricedTrades {
  private static final Map<String, String> LOOPBACK =
      Map.of(
          "rest.bind-address",
          "127.0.0.1",
          "jobmanager.bind-host",
          "127.0.0.1",
          "taskmanager.bind-host",
          "127.0.0.1");

  public record Rate(String currency, Instant time, Double euros) {}

  public record Trade(String currency, Instant time) {}

  public record Priced(Trade trade, @Nullable Double euros) {}

  private PricedTrades() {}

  public static void main(String[] arguments) throws Exception {
    var env = StreamExecutionEnvironment.createLocalEnvironment(2, Configuration.fromMap(LOOPBACK));
    Instant noon = Instant.parse("2026-03-01T12:00:00Z");
    DataStream<Rate> rateStream =
        env.fromData(new Rate("USD", noon.minusSeconds(600), 0.9), new Rate("USD", noon, 0.8));
    DataStream<Trade> trades = env.fromData(new Trade("USD", noon));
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

    priced.print();
    priced.getSideOutput(rejects).printToErr();
    env.execute();
  }
}
