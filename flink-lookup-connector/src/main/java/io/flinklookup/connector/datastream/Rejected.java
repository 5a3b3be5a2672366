package io.flinklookup.connector.datastream;

import io.flinklookup.connector.operator.SideOutput;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.step.Rejection;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/**
 * An event that got no answer or could not be judged, or whose miss was to be rejected.
 *
 * @param message the outcome with its key and time
 * @param <T> the type of the events
 */
public record Rejected<T>(T event, Outcome outcome, String message) {
  /** With nowhere to put the event, the job fails, so that it does not vanish. */
  static <T> void send(
      T event,
      Outcome outcome,
      Rejection why,
      @Nullable OutputTag<Rejected<T>> tag,
      SideOutput out) {
    if (tag == null) {
      throw new InputException(
          why.describe() + "; to carry on without such events, use sideOutputRejects");
    }
    out.emit(tag, new Rejected<>(event, outcome, why.message()));
  }
}
