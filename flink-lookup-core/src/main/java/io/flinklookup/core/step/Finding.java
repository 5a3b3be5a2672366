package io.flinklookup.core.step;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.resolver.Resolution;
import io.flinklookup.core.time.Times;
import org.jspecify.annotations.Nullable;

/**
 * A lookup that gave no hit, or a stale one, as it is reported.
 *
 * @param source the event's place, such as {@code file:line}
 */
public record Finding(
    LookupRules rules, @Nullable Key key, Resolution<?> answer, @Nullable String source)
    implements Rejection {
  @Override
  public String step() {
    return rules.step();
  }

  @Override
  public String reason() {
    return answer.outcome().label();
  }

  @Override
  public String message() {
    return describe(answer.outcome(), rules.table(), key, answer.lookupTime())
        + (answer.detail() == null ? "" : ": " + answer.detail());
  }

  /** A lookup and its outcome, in words. */
  public static String describe(Outcome outcome, String table, @Nullable Key key, long lookupTime) {
    String time = Times.format(lookupTime);
    return "%s in table `%s`%s%s"
        .formatted(
            outcome.label(),
            table,
            key == null || key.equals(Key.EMPTY) ? "" : " for key " + key,
            time == null ? "" : " at " + time);
  }

  @Override
  public String toString() {
    return describe();
  }
}
