package io.flinklookup.core.definition;

import io.flinklookup.core.match.Match;
import io.flinklookup.core.match.Matching;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.read.Format;
import io.flinklookup.core.read.ReadOptions;
import io.flinklookup.core.read.StroomMap;
import io.flinklookup.core.yaml.Section;
import io.flinklookup.core.yaml.Setting;
import java.util.Optional;

/** Reads the settings of a table that say how its keys match. */
final class MatchSection {
  private MatchSection() {}

  static Optional<StroomMap> stroomMap(Section section, ReadOptions reading) {
    if (reading.format() != Format.STROOM_XML && !section.has("map")) {
      section.forbid("is for a table with `map`", "fragments");
      return Optional.empty();
    }
    section.forbid(
        "has no place beside `map`: Stroom's entries have a key or a range, and a value",
        "key",
        "match",
        "effective",
        "unfold",
        "kafka");
    if (reading.format() != null && reading.format() != Format.STROOM_XML) {
      section.forbid("is for `format: stroom-xml`", "map");
    }
    StroomMap.Fragments fragments =
        section.choice("fragments", StroomMap.Fragments.class).orElse(StroomMap.Fragments.JSON);
    return section
        .require("map", "the name of one of the file's maps")
        .flatMap(Setting::text)
        .map(name -> new StroomMap(name, fragments));
  }

  static Matching read(Section section, boolean stroom, int keyColumns) {
    try {
      var matching =
          new Matching(
              stroom ? Match.RANGE : section.choice("match", Match.class).orElse(Match.EXACT),
              stroom,
              section.flag("ignore-case", false),
              section.flag("trim", false),
              section.flag("strict-types", false));
      matching.requireColumns(stroom ? 1 : keyColumns);
      return matching;
    } catch (BadValueException e) {
      section.get("match").orElse(section.whole()).refuseKey(e.reason());
      return Matching.PLAIN;
    }
  }
}
