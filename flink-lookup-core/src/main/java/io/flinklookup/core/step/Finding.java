package io.flinklookup.core.step;

import static java.util.stream.Collectors.joining;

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
    return describe(rules.table(), key, answer);
  }

  /** A lookup and its outcome, in words. On a route, each table that was asked. */
  public static String describe(String table, @Nullable Key key, Resolution<?> answer) {
    String tried =
        answer.trail() == null
            ? describe(answer.outcome(), table, key, answer.lookupTime())
            : answer.trail().stream()
                .map(
                    attempt ->
                        describe(
                            attempt.answer().outcome(),
                            attempt.stop().table(),
                            attempt.key(),
                            attempt.answer().lookupTime()))
                .collect(joining(", then "));
    return tried + (answer.detail() == null ? "" : ": " + answer.detail());
  }

  private static String describe(
      Outcome outcome, String table, @Nullable Key key, long lookupTime) {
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
