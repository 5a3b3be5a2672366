package io.flinklookup.connector.datastream;

import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.connector.TestCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ObjectReuseIT {
  @Test
  void eventsThatTheirSenderReusesKeepTheirOwnValuesAndTimestamps(@TempDir Path folder)
      throws Exception {
    Path file = Files.writeString(folder.resolve("t.csv"), "k,v\n0,even\n1,odd\n");
    var reused = new long[1];
    DataStream<long[]> events =
        TestCluster.environment(1, Map.of("pipeline.object-reuse", "true"))
            .fromSequence(0, 999)
            .assignTimestampsAndWatermarks(
                WatermarkStrategy.<Long>forMonotonousTimestamps()
                    .withTimestampAssigner((n, unused) -> n))
            .map(
                n -> {
                  reused[0] = n;
                  return reused;
                });
    List<String> found =
        Lookup.of(events, event -> event[0] % 2)
            .in(LookupTable.files(file.toString()).key("k").take("v"))
            .join((event, result) -> event[0] + " " + result.row().getString("v"))
            .process(new Stamped())
            .executeAndCollect(2_000);
    assertThat(found)
        .isEqualTo(
            IntStream.range(0, 1_000)
                .mapToObj(n -> n + (n % 2 == 0 ? " even @" : " odd @") + n)
                .toList());
  }

  private static final class Stamped extends ProcessFunction<String, String> {
    private static final long serialVersionUID = 1L;

    @Override
    public void processElement(String line, Context context, Collector<String> out) {
      out.collect(line + " @" + context.timestamp());
    }
  }
}
