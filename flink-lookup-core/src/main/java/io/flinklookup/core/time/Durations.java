package io.flinklookup.core.time;

import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import java.math.BigDecimal;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Durations as the job file writes them: {@code 100ms}, {@code 5s}, {@code 10m}, {@code 1h}, {@code
 * 7d}.
 */
public final class Durations {
  private static final Pattern FORM =
      Pattern.compile("([-+]?\\d+(?:\\.\\d+)?) ?(ns|us|ms|s|m|h|d)");

  private Durations() {}

  /**
   * The duration in nanoseconds, which may be negative.
   *
   * @throws BadValueException if the text is no duration
   */
  public static long parse(String text) {
    Matcher form = FORM.matcher(text.strip());
    if (!form.matches()) {
      throw new BadValueException(
          Wording.quote(text) + " is not a duration; write one such as 100ms, 5s, 10m, 1h or 7d");
    }
    TimeUnit unit =
        switch (form.group(2)) {
          case "ns" -> TimeUnit.NANOSECONDS;
          case "us" -> TimeUnit.MICROSECONDS;
          case "ms" -> TimeUnit.MILLISECONDS;
          case "s" -> TimeUnit.SECONDS;
          case "m" -> TimeUnit.MINUTES;
          case "h" -> TimeUnit.HOURS;
          default -> TimeUnit.DAYS;
        };
    try {
      return new BigDecimal(form.group(1))
          .multiply(BigDecimal.valueOf(unit.toNanos(1)))
          .longValueExact();
    } catch (ArithmeticException e) {
      throw new BadValueException(
          Wording.quote(text) + " is not a whole number of nanoseconds within 292 years");
    }
  }

  /** In the largest unit that it is a whole number of. */
  public static String format(long nanos) {
    String unit =
        Stream.of("d", "h", "m", "s", "ms", "us", "ns")
            .filter(name -> nanos % parse("1" + name) == 0)
            .findFirst()
            .orElseThrow();
    return nanos / parse("1" + unit) + unit;
  }
}
