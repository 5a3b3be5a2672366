package io.flinklookup.core.time;

import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** An instant is a long: nanoseconds since 1970, from the year 1678 to the year 2261. */
public final class Times {
  /** No time at all. */
  public static final long NONE = Long.MIN_VALUE;

  /** Before every instant; any date before 1678 stands for it. */
  public static final long ALWAYS = Long.MIN_VALUE + 1;

  /** After every instant; any date after 2261 stands for it. */
  public static final long FOREVER = Long.MAX_VALUE;

  public static final int NANOS_PER_MILLI = 1_000_000;

  static final long NANOS_PER_SECOND = 1_000_000_000L;
  static final long SECONDS_PER_DAY = 86_400;

  private static final long FIRST_SECOND = LocalDate.of(1678, 1, 1).toEpochDay() * SECONDS_PER_DAY;
  private static final long END_SECOND = LocalDate.of(2262, 1, 1).toEpochDay() * SECONDS_PER_DAY;

  /** The start of the year 1678. */
  public static final long FIRST = FIRST_SECOND * NANOS_PER_SECOND;

  private Times() {}

  public static long of(long epochSecond, int nano) {
    if (epochSecond < FIRST_SECOND) {
      return ALWAYS;
    }
    return epochSecond >= END_SECOND ? FOREVER : epochSecond * NANOS_PER_SECOND + nano;
  }

  /** A Flink timestamp. */
  public static long ofMillis(long millis) {
    return of(Math.floorDiv(millis, 1000), Math.floorMod(millis, 1000) * NANOS_PER_MILLI);
  }

  /**
   * The last instant that a watermark covers; {@link #NONE} for the first and the last watermark,
   * which are no times.
   */
  public static long endOfMilli(long millis) {
    long time = ofMillis(millis);
    return isInstant(time) ? time + NANOS_PER_MILLI - 1 : NONE;
  }

  /** Rounded down. */
  public static long toMillis(long time) {
    return Math.floorDiv(time, NANOS_PER_MILLI);
  }

  public static long of(Instant instant) {
    return of(instant.getEpochSecond(), instant.getNano());
  }

  /** Whether this is a real instant, and none of the three constants. */
  public static boolean isInstant(long time) {
    return time > ALWAYS && time < FOREVER;
  }

  /** The time, or for {@link #ALWAYS} and {@link #FOREVER} the instant next to it. */
  public static long nearestInstant(long time) {
    return Math.max(ALWAYS + 1, Math.min(FOREVER - 1, time));
  }

  /**
   * Moves an instant. Where a long would overflow, the result is the first or last instant it
   * holds.
   */
  public static long plus(long instant, long nanos) {
    if (nanos >= 0) {
      return instant < FOREVER - nanos ? instant + nanos : FOREVER - 1;
    }
    return instant > ALWAYS - nanos ? instant + nanos : ALWAYS + 1;
  }

  public static Instant toInstant(long instant) {
    return Instant.ofEpochSecond(0, instant);
  }

  /** ISO 8601 in UTC; null for anything but a real instant. */
  public static @Nullable String format(long time) {
    return isInstant(time) ? toInstant(time).toString() : null;
  }
}
