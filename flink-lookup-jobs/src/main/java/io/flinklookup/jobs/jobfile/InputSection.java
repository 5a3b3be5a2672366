package io.flinklookup.jobs.jobfile;

import io.flinklookup.core.enrich.EventTime;
import io.flinklookup.core.time.TimeField;
import io.flinklookup.jobs.definition.InputDefinition;
import io.flinklookup.jobs.yaml.Section;
import io.flinklookup.jobs.yaml.Setting;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads {@code input}. */
final class InputSection {
  private InputSection() {}

  static Optional<InputDefinition> read(Section section, String folder) {
    var settings = new SourceSettings(section, folder);
    EventTime time = time(section, settings);
    if (!section.has("watch") && !section.has("kafka")) {
      section.forbid(
          "is for an input with `watch` or `kafka`; in one that ends, nothing is late", "delay");
    }
    Duration delay = Values.duration(section, "delay").orElse(null);
    return settings
        .source()
        .map(
            source ->
                new InputDefinition(
                    source.value(),
                    source.place(),
                    settings.reading(),
                    settings.schema(),
                    time,
                    delay,
                    settings.named()));
  }

  private static @Nullable EventTime time(Section section, SourceSettings settings) {
    Optional<Setting> stamp = section.get("time").filter(Values::namesSource);
    if (stamp.isPresent()) {
      return stamp.get().section(time -> time.choice("source", EventTime.Stamp.class)).orElse(null);
    }
    TimeField field = settings.time("time");
    return field == null ? null : new EventTime.InField(field);
  }
}
