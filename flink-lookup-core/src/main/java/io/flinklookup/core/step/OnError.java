package io.flinklookup.core.step;

import io.flinklookup.core.problem.InputException;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** What becomes of an event that cannot be read or answered. */
public enum OnError {
  REJECT,
  /** It is logged, and counted as rejected. */
  LOG,
  FAIL;

  /**
   * Counts the event, and tells whether it belongs among the rejects.
   *
   * @throws InputException if the job is to fail
   */
  public boolean rejects(Tally tally, Supplier<String> placeAndCause) {
    if (this == FAIL) {
      throw new InputException(placeAndCause.get() + " (`on-error` is fail)");
    }
    if (this == LOG) {
      LoggerFactory.getLogger(OnError.class).warn("{}", placeAndCause.get());
    }
    tally.add(Count.REJECTED, 1);
    tally.add(Count.ERRORS, 1);
    return this == REJECT;
  }
}
