package io.flinklookup.core.definition;

import io.flinklookup.core.resolver.Direction;
import io.flinklookup.core.resolver.LookupOptions;
import io.flinklookup.core.resolver.LookupTime;
import io.flinklookup.core.table.History;
import io.flinklookup.core.time.Durations;
import io.flinklookup.core.yaml.Section;
import java.time.Duration;

/** Reads the settings of a lookup that say when its table is read. */
public final class TimingSection {
  private static final String[] ABOUT_TIME = {
    "time", "offset", "as-of", "max-age", "inclusive", "direction"
  };

  private TimingSection() {}

  public static LookupOptions read(Section section) {
    LookupTime time =
        new LookupTime.OfEvent(
            section.get("offset").flatMap(s -> s.parse(Durations::parse)).orElse(0L));
    if (section.flag("full-history", false)) {
      section.forbid(
          "has no effect with `full-history`, which reads the newest data; remove one", ABOUT_TIME);
      time = new LookupTime.Newest();
    } else if (section.has("as-of")) {
      section.forbid(
          "has no effect with `as-of`, which fixes the lookup time; remove one", "time", "offset");
      time =
          new LookupTime.Fixed(
              section.get("as-of").flatMap(s -> s.parse(Values::instant)).orElse(0L));
    }
    long maxAge =
        Values.duration(section, "max-age").map(Duration::toNanos).orElse(LookupOptions.ANY_AGE);
    return new LookupOptions(
        time,
        maxAge,
        section.flag("inclusive", true),
        section.choice("direction", Direction.class).orElse(Direction.BACKWARD),
        false);
  }

  /** Refuses the settings that mean nothing to a table with no history. */
  public static void requireFit(Section section, String table, History history) {
    if (history == History.STATIC) {
      section.forbid(
          "has no effect, because table `"
              + table
              + "` has no `history`; give it one, or remove this",
          ABOUT_TIME);
    }
  }
}
