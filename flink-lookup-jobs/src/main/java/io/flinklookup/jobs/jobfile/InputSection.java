package io.flinklookup.jobs.jobfile;

import io.flinklookup.core.definition.Located;
import io.flinklookup.core.definition.RecordSettings;
import io.flinklookup.core.definition.Values;
import io.flinklookup.core.enrich.EventTime;
import io.flinklookup.core.time.TimeField;
import io.flinklookup.core.yaml.Section;
import io.flinklookup.core.yaml.Setting;
import io.flinklookup.jobs.definition.InputDefinition;
import io.flinklookup.jobs.definition.SourceDefinition;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads {@code input}. */
final class InputSection {
  private InputSection() {}

  static Optional<InputDefinition> read(Section section, String folder) {
    Optional<Located<SourceDefinition>> stated = SourceSection.read(section, folder, "`kafka`");
    var settings = new RecordSettings(section);
    EventTime time = time(section, settings);
    if (!section.has("watch") && !section.has("kafka")) {
      section.forbid(
          "is for an input with `watch` or `kafka`; in one that ends, nothing is late", "delay");
    }
    Duration delay = Values.duration(section, "delay").orElse(null);
    return stated.map(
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

  private static @Nullable EventTime time(Section section, RecordSettings settings) {
    Optional<Setting> stamp = section.get("time").filter(Values::namesSource);
    if (stamp.isPresent()) {
      return stamp.get().section(time -> time.choice("source", EventTime.Stamp.class)).orElse(null);
    }
    TimeField field = settings.time("time");
    return field == null ? null : new EventTime.InField(field);
  }
}
