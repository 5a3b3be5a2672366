package io.flinklookup.connector.operator;

import io.flinklookup.core.step.Tally;
import org.apache.flink.api.common.accumulators.Accumulator;
import org.apache.flink.api.common.accumulators.SimpleAccumulator;

/** Carries a subtask's counts to the client, which gets the sum over all subtasks. */
final class TallyAccumulator implements SimpleAccumulator<Tally> {
  private static final long serialVersionUID = 1L;

  private Tally tally;

  TallyAccumulator(Tally tally) {
    this.tally = tally;
  }

  @Override
  public void add(Tally more) {
    tally.add(more);
  }

  @Override
  public Tally getLocalValue() {
    return tally;
  }

  @Override
  public void resetLocal() {
    tally = new Tally();
  }

  @Override
  public void merge(Accumulator<Tally, Tally> other) {
    add(other.getLocalValue());
  }

  @Override
  public TallyAccumulator clone() {
    var copy = new TallyAccumulator(new Tally());
    copy.add(tally);
    return copy;
  }
}
