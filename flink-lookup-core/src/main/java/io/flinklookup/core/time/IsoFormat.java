package io.flinklookup.core.time;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.number.Numbers;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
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
    int dash = at(text, 4) == '-' ? 1 : 0;
    int end = 8 + 2 * dash;
    int year = twoDigits(text, 0) * 100 + twoDigits(text, 2);
    int month = twoDigits(text, 4 + dash);
    int day = twoDigits(text, end - 2);
    int next = at(text, end);
    // Without dashes, digits alone could as well be an epoch time.
    require(
        next == 'T' || next == 't' || (dash == 1 && (next == ' ' || end == text.length())), text);
    require(dash == 0 || at(text, 7) == '-', text);
    try {
      long midnight = LocalDate.of(year, month, day).toEpochDay() * Times.SECONDS_PER_DAY;
      return end == text.length() ? inZone(midnight, 0) : withTime(midnight, text, end + 1);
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

  private Instant withTime(long midnight, Slice text, int start) {
    int hour = twoDigits(text, start);
    int minute = 0;
    int second = 0;
    int nano = 0;
    int end = start + 2;
    int colon = at(text, end) == ':' ? 1 : 0;
    if (colon == 1 || isDigit(at(text, end))) {
      minute = twoDigits(text, end + colon);
      end += 2 + colon;
      if (colon == 1 ? at(text, end) == ':' : isDigit(at(text, end))) {
        second = twoDigits(text, end + colon);
        end += 2 + colon;
        if ((at(text, end) == '.' || at(text, end) == ',') && isDigit(at(text, end + 1))) {
          // Digits beyond the ninth have no weight.
          for (int weight = 100_000_000; isDigit(at(text, ++end)); weight /= 10) {
            nano += (at(text, end) - '0') * weight;
          }
        }
      }
    }
    if (hour > 23 || minute > 59 || second > 59) {
      if (hour < 24 && minute < 60 && second == 60) {
        // A leap second: the last instant of its minute keeps the order of times.
        second = 59;
        nano = LAST_NANO;
      } else if (hour != 24 || (minute | second | nano) != 0) {
        throw new DateTimeException("no day has such an hour, minute and second");
      }
    }
    long local = midnight + (hour * 60L + minute) * 60 + second;
    return end == text.length()
        ? inZone(local, nano)
        : Instant.ofEpochSecond(local - offsetSeconds(text, end), nano);
  }

  private Instant inZone(long local, int nano) {
    return zone instanceof ZoneOffset fixed
        ? Instant.ofEpochSecond(local - fixed.getTotalSeconds(), nano)
        : LocalDateTime.ofEpochSecond(local, nano, ZoneOffset.UTC).atZone(zone).toInstant();
  }

  private static int offsetSeconds(Slice text, int from) {
    int start = at(text, from) == ' ' ? from + 1 : from;
    int sign = at(text, start);
    int end = start + 1;
    int minutes = 0;
    if (sign == '+' || sign == '-') {
      minutes = twoDigits(text, end) * 60;
      end += 2;
      if (at(text, end) == ':' || isDigit(at(text, end))) {
        end += at(text, end) == ':' ? 3 : 2;
        require(at(text, end - 2) < '6', text);
        minutes += twoDigits(text, end - 2);
      }
      require(minutes <= 18 * 60, text);
    } else if (sign != 'Z' && sign != 'z') {
      require(UTC_NAMES.contains(text.part(start, text.length()).toString()), text);
      return 0;
    }
    // The offset fixes the instant, so a zone after it, as in `+01:00[Europe/Paris]`, adds nothing.
    require(
        end == text.length() || (at(text, end) == '[' && at(text, text.length() - 1) == ']'), text);
    return (sign == '-' ? -60 : 60) * minutes;
  }

  private static int twoDigits(Slice text, int index) {
    int tens = at(text, index);
    int ones = at(text, index + 1);
    require(isDigit(tens) && isDigit(ones), text);
    return (tens - '0') * 10 + (ones - '0');
  }

  private static int at(Slice text, int index) {
    return index < text.length() ? text.at(index) : 0;
  }

  private static boolean isDigit(int character) {
    return character >= '0' && character <= '9';
  }

  private static void require(boolean condition, Slice text) {
    if (!condition) {
      throw new BadValueException(
          Wording.quote(text.toString())
              + " is not an ISO 8601 time; say how it is written with `format`: "
              + (Numbers.isNumber(text)
                  ? "epoch-seconds, epoch-millis, epoch-micros, epoch-nanos, or a pattern such as yyyyMMdd"
                  : "a pattern such as dd/MM/yyyy HH:mm:ss"));
    }
  }
}
