package io.flinklookup.core.definition;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.time.Durations;
import io.flinklookup.core.time.TimeField;
import io.flinklookup.core.time.TimeFormat;
import io.flinklookup.core.time.Times;
import io.flinklookup.core.yaml.Section;
import io.flinklookup.core.yaml.Setting;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Values that several parts of a definition hold. */
public final class Values {
  private static final Duration SHORTEST_WATCH = Duration.ofMillis(10);

  private Values() {}

  public static <T> Optional<Located<T>> located(Setting setting, Optional<T> value) {
    return value.map(found -> new Located<>(found, setting.place()));
  }

  public static List<Located<FieldPath>> fields(List<Setting> settings) {
    return settings.stream()
        .flatMap(setting -> located(setting, setting.field()).stream())
        .toList();
  }

  public static String path(String text) {
    if (text.startsWith("~/")) {
      throw new BadValueException("only a shell knows what ~ means; write ${HOME}");
    }
    if (text.indexOf('\0') >= 0) {
      throw new BadValueException("a path cannot hold the character " + Wording.quote("\0"));
    }
    return text;
  }

  public static Optional<Duration> duration(Section section, String key) {
    return section
        .get(key)
        .flatMap(
            setting ->
                setting.parse(
                    text -> {
                      long nanos = Durations.parse(text);
                      if (nanos < 0) {
                        throw new BadValueException("`" + key + "` cannot be negative");
                      }
                      return Duration.ofNanos(nanos);
                    }));
  }

  /** Whether a time setting is {@code {source: ...}}. */
  public static boolean namesSource(Setting time) {
    return time.isSection()
        && time.entries().stream().anyMatch(entry -> entry.name().equals("source"));
  }

  /** A field name, or {@code {field, format, zone}}. */
  public static Optional<Located<TimeField>> timeField(Setting setting) {
    if (namesSource(setting)) {
      setting.refuse("only the `time` of `input` can have a `source`; name a field here");
      return Optional.empty();
    }
    return located(
        setting,
        setting.isSection() ? setting.section(Values::timeField) : setting.parse(TimeField::iso));
  }

  private static Optional<TimeField> timeField(Section section) {
    Optional<FieldPath> field =
        section.require("field", "the field that holds the time").flatMap(Setting::field);
    ZoneId zone =
        section.get("zone").flatMap(setting -> setting.parse(Values::zone)).orElse(ZoneOffset.UTC);
    TimeFormat format =
        section
            .get("format")
            .flatMap(setting -> setting.parse(name -> TimeFormat.named(name, zone)))
            .orElseGet(() -> TimeFormat.named(null, zone));
    return field.map(found -> new TimeField(found, format));
  }

  /** How often the source is polled; null if it is read once. */
  public static @Nullable Duration watch(Section section) {
    Duration watch = duration(section, "watch").orElse(null);
    if (watch != null && watch.compareTo(SHORTEST_WATCH) < 0) {
      section.forbid("is the time between polls, at least 10ms", "watch");
    }
    return watch;
  }

  /** Throws {@link BadValueException} unless the text is a real instant in ISO 8601. */
  public static long instant(String text) {
    try {
      long time = Times.of(TimeFormat.ISO_UTC.parse(Slice.of(text)));
      if (Times.isInstant(time)) {
        return time;
      }
    } catch (BadValueException e) {
      throw notAnInstant(text);
    }
    throw notAnInstant(text);
  }

  private static BadValueException notAnInstant(String text) {
    return new BadValueException(
        Wording.quote(text)
            + " is not an ISO 8601 time from 1678 to 2261; write one such as 2024-03-04T10:15:00Z");
  }

  private static ZoneId zone(String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      throw new BadValueException(
          "unknown zone " + Wording.quote(name) + "; write one such as Europe/Oslo, UTC or +05:30");
    }
  }

  /** Whether {@code on-timeout} asks for the best known answer. */
  public static boolean staleOnTimeout(Section table) {
    return table.choice("on-timeout", OnTimeout.class).equals(Optional.of(OnTimeout.STALE));
  }

  private enum OnTimeout {
    REJECT,
    STALE
  }
}
