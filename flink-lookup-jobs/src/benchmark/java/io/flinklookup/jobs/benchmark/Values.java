package io.flinklookup.jobs.benchmark;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.SplittableRandom;

/** The keys, times and numbers that events and tables have in common. */
final class Values {
  static final long START_MILLIS = Instant.parse("2026-03-01T00:00:00Z").toEpochMilli();
  static final long SPAN_MILLIS = Duration.ofDays(30).toMillis();
  static final long DAY_MILLIS = Duration.ofDays(1).toMillis();

  private Values() {}

  /** A key such as {@code P000042}, which starts with the initial of its column. */
  static String key(String column, int number) {
    return Character.toUpperCase(column.charAt(0)) + padded(number, 6);
  }

  /** ISO 8601 with milliseconds, which {@link Instant#toString} leaves out when they are zero. */
  static String time(long epochMillis) {
    long millis = epochMillis % DAY_MILLIS;
    return LocalDate.ofEpochDay(epochMillis / DAY_MILLIS)
        + "T"
        + padded(millis / 3_600_000, 2)
        + ":"
        + padded(millis / 60_000 % 60, 2)
        + ":"
        + padded(millis / 1_000 % 60, 2)
        + "."
        + padded(millis % 1_000, 3)
        + "Z";
  }

  static String money(SplittableRandom random) {
    return random.nextInt(1_000) + "." + padded(random.nextInt(100), 2);
  }

  static String padded(long number, int width) {
    String digits = Long.toString(number);
    return "0".repeat(width - digits.length()) + digits;
  }
}
