package io.flinklookup.core.step;

import io.flinklookup.core.key.Key;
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
    String time = Times.format(answer.lookupTime());
    return "%s in table `%s`%s%s%s"
        .formatted(
            answer.outcome().label(),
            rules.table(),
            key == null || key.equals(Key.EMPTY) ? "" : " for key " + key,
            time == null ? "" : " at " + time,
            answer.detail() == null ? "" : ": " + answer.detail());
  }

  @Override
  public String toString() {
    return describe();
  }
}
