package io.flinklookup.jobs.jobfile;

import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.time.Durations;
import io.flinklookup.core.time.TimeField;
import io.flinklookup.core.time.TimeFormat;
import io.flinklookup.jobs.definition.Located;
import io.flinklookup.jobs.yaml.Section;
import io.flinklookup.jobs.yaml.Setting;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;

/** Values that several parts of a job file hold. */
final class Values {
  private Values() {}

  static <T> Optional<Located<T>> located(Setting setting, Optional<T> value) {
    return value.map(found -> new Located<>(found, setting.place()));
  }

  static List<Located<FieldPath>> fields(List<Setting> settings) {
    return settings.stream()
        .flatMap(setting -> located(setting, setting.field()).stream())
        .toList();
  }

  static String path(String text) {
    if (text.startsWith("~/")) {
      throw new BadValueException("only a shell knows what ~ means; write ${HOME}");
    }
    if (text.indexOf('\0') >= 0) {
      throw new BadValueException("a path cannot hold the character " + Wording.quote("\0"));
    }
    return text;
  }

  static Optional<Duration> duration(Section section, String key) {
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
  static boolean namesSource(Setting time) {
    return time.isSection()
        && time.entries().stream().anyMatch(entry -> entry.name().equals("source"));
  }

  /** A field name, or {@code {field, format, zone}}. */
  static Optional<Located<TimeField>> timeField(Setting setting) {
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

  private static ZoneId zone(String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      throw new BadValueException(
          "unknown zone " + Wording.quote(name) + "; write one such as Europe/Oslo, UTC or +05:30");
    }
  }
}
