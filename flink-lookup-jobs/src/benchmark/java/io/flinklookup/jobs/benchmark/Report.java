package io.flinklookup.jobs.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The Markdown table of results: a row for each scenario and peer. */
final class Report {
  /** How many times faster than each peer flink-lookup aims to be, by scenario. */
  private static final Map<String, Map<String, Integer>> TARGETS =
      Map.of(
          Scenario.MAIN,
          Map.of(DuckDb.Join.RANGE.title, 2, DuckDb.Join.ASOF.title, 2, FlinkSql.NAME, 10),
          Scenario.TINY,
          Map.of(FlinkSql.NAME, 2));

  private final List<String> rows = new ArrayList<>();

  void add(Scenario scenario, Map<String, List<Double>> times) {
    List<Double> ours = times.get(FlinkLookup.NAME);
    String start =
        String.format(
            Locale.ROOT,
            "| %s | %,d | %s |",
            scenario.name(),
            scenario.events().events(),
            summary(ours));
    if (times.size() == 1) {
      rows.add(start + " | | | |");
    }
    times.forEach(
        (peer, theirs) -> {
          if (!peer.equals(FlinkLookup.NAME)) {
            double ratio = median(theirs) / median(ours);
            String target = verdict(scenario, peer, ratio);
            rows.add(
                String.format(
                    Locale.ROOT,
                    "%s %s | %s | %.2fx | %s |",
                    start,
                    peer,
                    summary(theirs),
                    ratio,
                    target));
          }
        });
  }

  String markdown() {
    return """
        | Scenario | Events | flink-lookup, s | Peer | Peer, s | Ratio | Target |
        |---|--:|--:|---|--:|--:|---|
        %s

        Seconds of the whole process: median (range). The ratio is the peer's time over ours.
        """
        .formatted(String.join("\n", rows));
  }

  private static String verdict(Scenario scenario, String peer, double ratio) {
    Integer target = TARGETS.getOrDefault(scenario.name(), Map.of()).get(peer);
    return target == null ? "" : target + "x: " + (ratio >= target ? "met" : "missed");
  }

  private static String summary(List<Double> seconds) {
    var range = seconds.stream().mapToDouble(Double::doubleValue).summaryStatistics();
    return seconds.size() == 1
        ? String.format(Locale.ROOT, "%.1f", seconds.get(0))
        : String.format(
            Locale.ROOT, "%.1f (%.1f-%.1f)", median(seconds), range.getMin(), range.getMax());
  }

  static double median(List<Double> seconds) {
    List<Double> sorted = seconds.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }
}
