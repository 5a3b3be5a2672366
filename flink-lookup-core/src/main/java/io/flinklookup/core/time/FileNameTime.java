package io.flinklookup.core.time;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.problem.BadValueException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The date or time in a file's name, in UTC: {@code rates-2024-03-04.csv}, {@code
 * 20240304T1015.csv}.
 */
public final class FileNameTime {
  private static final Pattern DATE =
      Pattern.compile(
          "(?<!\\d)(?<year>(?:19|20|21)\\d\\d)(?<dash>[-_.]?)(?<month>0[1-9]|1[0-2])\\k<dash>(?<day>[0-3]\\d)");
  private static final Pattern STAMP =
      Pattern.compile(
          DATE
              + "(?:[T_ -]?(?<hour>\\d\\d)(?:[-_:.h]?(?<minute>\\d\\d)"
              + "(?:[-_:.]?(?<second>\\d\\d)(?:\\.?(?<fraction>\\d{3}|\\d{6}|\\d{9}))?)?"
              + "(?<offset>Z|\\+\\d\\d:?\\d\\d|-\\d\\d:\\d\\d)?)?)?(?!\\d)");

  private static final Pattern PERHAPS_AN_OFFSET = Pattern.compile("-(0[1-9]|1[0-2])[03]0(?!\\d)");

  private FileNameTime() {}

  /** Whether the path holds anything like a date. */
  public static boolean isIn(String path) {
    return STAMP.matcher(path).find();
  }

  /**
   * The time in the last part of the path that holds one, so that a dated folder dates its files.
   *
   * @throws BadValueException if there is none, or the choice would be a guess
   */
  public static long of(String path) {
    List<String> parts = List.of(path.split("/", -1));
    for (int i = parts.size() - 1; i >= 0; i--) {
      Matcher stamp = STAMP.matcher(parts.get(i));
      if (stamp.find()) {
        if (DATE.matcher(parts.get(i)).results().count() > 1) {
          throw unclear("holds more than one date");
        }
        if (stamp.group("minute") != null
            && stamp.group("offset") == null
            && PERHAPS_AN_OFFSET.matcher(parts.get(i).substring(stamp.end())).lookingAt()) {
          throw unclear(
              "has digits after its time that may or may not be an offset (write -05:00 for an offset)");
        }
        return timeOf(stamp);
      }
    }
    throw unclear("holds no date such as 2024-03-04 or 20240304T1015");
  }

  /** As {@link #of}, but {@link Times#NONE} if the path holds no date that is clear. */
  public static long orNone(String path) {
    try {
      return of(path);
    } catch (BadValueException e) {
      return Times.NONE;
    }
  }

  private static long timeOf(Matcher stamp) {
    if (stamp.group("hour") != null
        && stamp.group("minute") == null
        && !stamp.group().contains("T")) {
      throw unclear(
          "has two digits after its date that may or may not be the hour (write T10 for the hour)");
    }
    String iso =
        "%s-%s-%sT%s:%s:%s.%s%s"
            .formatted(
                stamp.group("year"),
                stamp.group("month"),
                stamp.group("day"),
                Objects.toString(stamp.group("hour"), "00"),
                Objects.toString(stamp.group("minute"), "00"),
                Objects.toString(stamp.group("second"), "00"),
                Objects.toString(stamp.group("fraction"), "0"),
                Objects.toString(stamp.group("offset"), "Z"));
    return Times.of(TimeFormat.ISO_UTC.parse(Slice.of(iso)));
  }

  private static BadValueException unclear(String why) {
    return new BadValueException(
        "a snapshot is dated by its file's name, and this name "
            + why
            + "; rename it, or name the column in `effective`");
  }
}
