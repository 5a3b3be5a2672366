package io.flinklookup.connector.operator;

import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.step.Count;
import io.flinklookup.core.step.Tally;
import org.apache.flink.metrics.MetricGroup;

/** The metrics that every lookup has. */
public final class LookupMetrics {
  private LookupMetrics() {}

  public static void show(Tally tally, MetricGroup metrics) {
    for (Outcome outcome : Outcome.values()) {
      metrics.addGroup("outcome", outcome.label()).gauge("numLookups", () -> tally.get(outcome));
    }
    metrics.gauge("numStaleAnswers", () -> tally.get(Count.STALE));
  }
}
