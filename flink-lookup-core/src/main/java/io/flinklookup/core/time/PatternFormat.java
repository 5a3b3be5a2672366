package io.flinklookup.core.time;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A {@link DateTimeFormatter} pattern, in English and in either letter case. */
final class PatternFormat implements TimeFormat {
  private static final long serialVersionUID = 1L;
  private static final ZonedDateTime PROBE = ZonedDateTime.parse("2024-11-23T15:45:56Z[UTC]");

  private final String pattern;
  private final ZoneId zone;
  private final transient DateTimeFormatter formatter;

  PatternFormat(String pattern, ZoneId zone) {
    this.pattern = pattern;
    this.zone = zone;
    try {
      // Strict, so that 30 February is refused. `yyyy` then needs an era.
      this.formatter =
          new DateTimeFormatterBuilder()
              .parseCaseInsensitive()
              .appendPattern(pattern)
              .parseDefaulting(ChronoField.ERA, 1)
              .toFormatter(Locale.ENGLISH)
              .withResolverStyle(ResolverStyle.STRICT);
      requireComplete(formatter.parse(formatter.format(PROBE)));
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new BadValueException(
          Wording.quote(pattern)
              + " is neither an epoch- unit nor a Java time pattern: "
              + e.getMessage());
    }
  }

  /** Catches the slips that would otherwise drop part of a time without a word. */
  private void requireComplete(TemporalAccessor probe) {
    if (probe.query(TemporalQueries.localDate()) == null) {
      throw new BadValueException(
          Wording.quote(pattern)
              + " does not give a whole date; it needs yyyy, MM and dd, in that letter case");
    }
    if (probe.query(TemporalQueries.localTime()) == null
        && Arrays.stream(ChronoField.values())
            .anyMatch(f -> f.isTimeBased() && probe.isSupported(f))) {
      throw new BadValueException(
          Wording.quote(pattern)
              + " does not give a time of day; write HH for hours, or hh with a for AM and PM");
    }
  }

  @Override
  public Instant parse(Slice text) {
    TemporalAccessor fields = fieldsOf(text);
    LocalTime time = fields.query(TemporalQueries.localTime());
    LocalDate date = LocalDate.from(fields);
    if (time == null) {
      return date.atStartOfDay(zoneOf(fields)).toInstant();
    }
    return fields.isSupported(ChronoField.INSTANT_SECONDS)
        ? Instant.from(fields)
        : date.atTime(time).atZone(zone).toInstant();
  }

  @Override
  public @Nullable Instant dayAfter(Slice text) {
    TemporalAccessor fields = fieldsOf(text);
    return fields.query(TemporalQueries.localTime()) == null
        ? LocalDate.from(fields).plusDays(1).atStartOfDay(zoneOf(fields)).toInstant()
        : null;
  }

  private TemporalAccessor fieldsOf(Slice text) {
    try {
      TemporalAccessor fields = formatter.parse(text.toString());
      if (fields.query(TemporalQueries.localDate()) != null) {
        return fields;
      }
      throw mismatch(text);
    } catch (DateTimeException e) {
      throw mismatch(text);
    }
  }

  private BadValueException mismatch(Slice text) {
    return new BadValueException(
        Wording.quote(text.toString())
            + " is not a real time in the `format` "
            + Wording.quote(pattern));
  }

  private ZoneId zoneOf(TemporalAccessor fields) {
    return Objects.requireNonNullElse(fields.query(TemporalQueries.zone()), zone);
  }

  private Object readResolve() {
    return new PatternFormat(pattern, zone);
  }
}
