package io.flinklookup.connector.operator;

import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.read.LineNumbers;
import io.flinklookup.core.resolver.Search;
import io.flinklookup.core.step.Finding;
import io.flinklookup.core.step.LookupStep;
import io.flinklookup.core.step.StepOutput;
import io.flinklookup.core.step.Tally;
import java.util.function.Supplier;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Runs a lookup step on batches, and sends what it decides to an operator's outputs.
 *
 * @param <B> a batch of events
 * @param <O> what the step emits
 */
public class Answering<B, O> extends Stamping<B, O> implements StepOutput<B, O> {
  private final Reporter<B> reporter;
  private final LookupStep<B, O> step;
  private final Search search;

  public Answering(
      StepParts<?, B, O> parts, Tally tally, Search search, Output<StreamRecord<O>> output) {
    super(parts.form(), output);
    this.reporter = parts.reporter();
    this.step =
        new LookupStep<>(
            parts.rules(), parts.accessor(), tally, new LineNumbers(new FlinkStorage()));
    this.search = search;
  }

  public final void run(B events) {
    during(() -> step.run(events, search, this));
  }

  public final LookupStep<B, O>.Asked ask(B events, Search other) {
    return step.ask(events, other);
  }

  public final void finish(LookupStep<B, O>.Asked asked) {
    during(() -> step.finish(asked, search, this));
  }

  @Override
  public final void reject(B event, Finding finding) {
    reporter.reject(event, finding, this);
  }

  @Override
  public final void audit(Supplier<Finding> miss) {
    reporter.miss(miss, this);
  }
}
