package io.flinklookup.jobs.run;

import io.flinklookup.connector.hold.Waiting;
import io.flinklookup.connector.operator.IntakeFunction;
import io.flinklookup.connector.operator.StoredTally;
import io.flinklookup.connector.operator.TableIntakeFunction;
import io.flinklookup.core.step.Count;
import io.flinklookup.core.step.Tally;
import io.flinklookup.core.time.Times;
import java.util.Map;

/** The counts of a job's stages, as Flink last reported them. */
public record Counts(Map<String, Object> accumulators) {
  public Tally of(String step) {
    return stage(StoredTally.nameOf(step));
  }

  /** In a step, and in the reader of its live table. */
  public long get(Count count, String step) {
    return of(step).get(count) + stage(TableIntakeFunction.nameOf(step)).get(count);
  }

  public Waiting waitingIn(String step) {
    return accumulators.get(Waiting.of(step)) instanceof Waiting waiting
        ? waiting
        : new Waiting(0, Times.NONE);
  }

  /** The events that wait, in all steps. */
  public long held() {
    return accumulators.values().stream()
        .mapToLong(value -> value instanceof Waiting waiting ? waiting.events() : 0)
        .sum();
  }

  /** Whether errors rejected events, or kept rows out of a live table. */
  public boolean hasErrors() {
    return get(Count.ERRORS) + get(Count.UNREADABLE_ROWS) + get(Count.REFUSED_FILES) > 0;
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
