package io.flinklookup.core.dedup;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.step.Rejection;
import io.flinklookup.core.time.Times;
import org.jspecify.annotations.Nullable;

/**
 * An event that did not pass, as it is reported.
 *
 * @param error why it could not be judged; null for a duplicate
 */
public record Verdict(
    String step,
    @Nullable Outcome error,
    @Nullable Key key,
    long time,
    @Nullable String detail,
    @Nullable String source)
    implements Rejection {
  @Override
  public String reason() {
    return error == null ? "duplicate" : error.label();
  }

  @Override
  public String message() {
    return reason()
        + (key == null ? "" : " for key " + key)
        + (Times.isInstant(time) ? " at " + Times.format(time) : "")
        + (detail == null ? "" : ": " + detail);
  }
}
