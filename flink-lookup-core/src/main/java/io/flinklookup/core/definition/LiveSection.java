package io.flinklookup.core.definition;

import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.table.History;
import io.flinklookup.core.yaml.Section;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the settings of a table that only a live one has. */
final class LiveSection {

  private static final Pattern PERCENT = Pattern.compile("(100|\\d{1,2}(\\.\\d+)?) ?%");

  private enum Placement {
    BROADCAST,
    KEYED
  }

  private LiveSection() {}

  static @Nullable LiveDefinition read(Section section, History history) {
    boolean kafka = section.has("kafka");
    if (!kafka && !section.has("watch")) {
      section.forbid(
          "is for a live table, which has `watch` or `kafka`",
          "delay",
          "retention",
          "max-shrink",
          "placement");
      if (!section.has("jdbc")) {
        section.forbid(
            "is for a live table, which has `watch` or `kafka`, or for one with `jdbc`",
            "max-wait",
            "on-timeout");
      }
      return null;
    }
    if (!kafka && section.has("effective")) {
      section.require(
          "delay",
          "how long after its effective time a row may still arrive in a watched file, such as 6h");
    }
    if (history != History.SNAPSHOTS) {
      section.forbid("compares snapshots, so it needs `history: snapshots`", "max-shrink");
    }
    return new LiveDefinition(
        Values.duration(section, "delay").orElse(kafka ? LiveDefinition.DEFAULT_DELAY : null),
        Values.duration(section, "max-wait").orElse(LiveDefinition.DEFAULT_MAX_WAIT),
        Values.staleOnTimeout(section),
        Values.duration(section, "retention").orElse(null),
        section.get("max-shrink").flatMap(setting -> setting.parse(LiveSection::share)).orElse(1.0),
        section.choice("placement", Placement.class).equals(Optional.of(Placement.KEYED)));
  }

  private static double share(String text) {
    Matcher percent = PERCENT.matcher(text);
    if (!percent.matches()) {
      throw new BadValueException(
          Wording.quote(text) + " is not a share of the rows; write one such as 20%");
    }
    return Double.parseDouble(percent.group(1)) / 100;
  }
}
