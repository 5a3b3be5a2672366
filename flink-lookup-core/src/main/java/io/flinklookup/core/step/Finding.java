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
    LookupRules rules, @Nullable Key key, Resolution<?> answer, @Nullable String source) {
  /** The cause, in a sentence that leaves out the event's place. */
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
    return (source == null ? "" : source + ": ") + "step `" + rules.step() + "`: " + message();
  }
}
