package io.flinklookup.core.time;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.number.Numbers;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * ISO 8601: a date, then perhaps {@code T} or a space and a time, then perhaps an offset. It reads
 * bytes, because the JDK's parser would cost more than the rest of a lookup together.
 */
record IsoFormat(ZoneId zone) implements TimeFormat {
  private static final int DATE_LENGTH = "2024-03-04".length();
  private static final int LAST_NANO = 999_999_999;
  private static final Set<String> UTC_NAMES = Set.of("UTC", "GMT");

  @Override
  public Instant parse(Slice text) {
    try {
      return read(new Cursor(text));
    } catch (DateTimeException e) {
      throw new BadValueException(
          Wording.quote(text.toString()) + " is not a real time: " + e.getMessage());
    }
  }

  @Override
  public @Nullable Instant dayAfter(Slice text) {
    return text.length() == DATE_LENGTH
        ? LocalDate.parse(text.toString()).plusDays(1).atStartOfDay(zone).toInstant()
        : null;
  }

  private Instant read(Cursor in) {
    int year = in.digits(4);
    boolean extended = in.skip('-');
    int month = in.digits(2);
    in.require(in.skip('-') == extended);
    LocalDate date = date(in, year, month, in.digits(2));
    if (in.atEnd()) {
      // Eight digits could as well be an epoch time.
      in.require(extended);
      return date.atStartOfDay(zone).toInstant();
    }
    in.require(in.skip('T') || in.skip('t') || (extended && in.skip(' ')));
    int hour = in.digits(2);
    int minute = in.startsField() ? in.digits(2) : 0;
    in.require(in.position > DATE_LENGTH + 3 || !extended || in.text.at(DATE_LENGTH) != ' ');
    int second = in.startsField() ? in.digits(2) : -1;
    int nano = second >= 0 && (in.skip('.') || in.skip(',')) ? in.fraction() : 0;
    if (second == 60) {
      // A leap second: the last instant of its minute keeps the order of times.
      second = 59;
      nano = LAST_NANO;
    }
    second = Math.max(second, 0);
    boolean endOfDay = hour == 24 && (minute | second | nano) == 0;
    long local =
        date.toEpochDay() * Times.SECONDS_PER_DAY
            + (endOfDay
                ? Times.SECONDS_PER_DAY
                : LocalTime.of(hour, minute, second).toSecondOfDay());
    return in.atEnd()
        ? LocalDateTime.ofEpochSecond(local, nano, ZoneOffset.UTC).atZone(zone).toInstant()
        : Instant.ofEpochSecond(local - offsetSeconds(in), nano);
  }

  private static LocalDate date(Cursor in, int year, int month, int day) {
    // More digits here mean a number, which deserves the advice about `format`.
    in.require(!in.atDigit() && (!in.atEnd() || in.position == DATE_LENGTH));
    return LocalDate.of(year, month, day);
  }

  private static int offsetSeconds(Cursor in) {
    in.skip(' ');
    int seconds = 0;
    boolean west = in.skip('-');
    if (west || in.skip('+')) {
      int hours = in.digits(2);
      int minutes = in.startsField() ? in.digits(2) : 0;
      in.require(hours <= 18 && minutes < 60);
      seconds = (hours * 60 + minutes) * 60;
    } else if (!in.skip('Z') && !in.skip('z')) {
      in.require(UTC_NAMES.contains(in.rest()));
      return 0;
    }
    // The offset fixes the instant, so a zone after it, as in `+01:00[Europe/Paris]`, adds nothing.
    in.require(in.atEnd() || (in.skip('[') && in.rest().endsWith("]")));
    return west ? -seconds : seconds;
  }

  private static final class Cursor {
    private final Slice text;
    private int position;

    Cursor(Slice text) {
      this.text = text;
    }

    boolean atEnd() {
      return position == text.length();
    }

    boolean atDigit() {
      return !atEnd() && text.at(position) >= '0' && text.at(position) <= '9';
    }

    boolean skip(char expected) {
      if (atEnd() || text.at(position) != expected) {
        return false;
      }
      position++;
      return true;
    }

    boolean startsField() {
      return skip(':') || atDigit();
    }

    int digits(int count) {
      int value = 0;
      for (int i = 0; i < count; i++) {
        require(atDigit());
        value = value * 10 + (text.at(position++) - '0');
      }
      return value;
    }

    /** Nanoseconds; digits beyond the ninth are dropped. */
    int fraction() {
      require(atDigit());
      int nanos = 0;
      for (int weight = 100_000_000; atDigit(); weight /= 10) {
        nanos += (text.at(position++) - '0') * weight;
      }
      return nanos;
    }

    String rest() {
      return text.part(position, text.length()).toString();
    }

    void require(boolean condition) {
      if (!condition) {
        throw notIso(text);
      }
    }
  }

  private static BadValueException notIso(Slice text) {
    return new BadValueException(
        Wording.quote(text.toString())
            + " is not an ISO 8601 time; say how it is written with `format`: "
            + (Numbers.isNumber(text)
                ? "epoch-seconds, epoch-millis, epoch-micros, epoch-nanos, or a pattern such as yyyyMMdd"
                : "a pattern such as dd/MM/yyyy HH:mm:ss"));
  }
}
