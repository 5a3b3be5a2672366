package io.flinklookup.jobs.run;

import io.flinklookup.connector.operator.IntakeFunction;
import io.flinklookup.connector.operator.LoadedLookupFunction;
import io.flinklookup.core.step.Count;
import io.flinklookup.core.step.LookupRules;
import io.flinklookup.core.step.Tally;
import java.util.Map;

/** The counts of a job's stages, as Flink last reported them. */
public record Counts(Map<String, Object> accumulators) {
  public Tally of(LookupRules step) {
    return stage(LoadedLookupFunction.countsOf(step));
  }

  public Tally ofInput() {
    return stage(IntakeFunction.NAME);
  }

  /** The sum over all stages. */
  public long get(Count count) {
    return accumulators.keySet().stream().mapToLong(name -> stage(name).get(count)).sum();
  }

  private Tally stage(String name) {
    return accumulators.get(name) instanceof Tally tally ? tally : new Tally();
  }
}
