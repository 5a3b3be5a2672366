package io.flinklookup.jobs.jobfile;

import static java.util.stream.Collectors.joining;

import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.jobs.definition.Located;
import io.flinklookup.jobs.definition.LookupDefinition;
import io.flinklookup.jobs.yaml.Section;
import io.flinklookup.jobs.yaml.Setting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads {@code steps}, and gives each step a name that does not depend on its position. */
final class StepList {
  /** A step as it was read, and the setting to blame for its name. */
  private record Step(LookupDefinition lookup, Optional<String> name, Setting setting) {}

  private StepList() {}

  static List<LookupDefinition> read(List<Setting> items, LookupSection.Scope scope) {
    List<Step> steps =
        items.stream().flatMap(item -> item.section(s -> step(s, scope)).stream()).toList();
    Set<String> names = new HashSet<>();
    List<LookupDefinition> named = new ArrayList<>();
    for (Step step : steps) {
      String name = step.name().orElseGet(() -> derivedName(step, steps));
      if (!names.add(name)) {
        step.setting()
            .refuse(
                "another step is also called "
                    + Wording.quote(name)
                    + "; give each its own `name`");
      }
      named.add(step.lookup().named(name));
    }
    return named;
  }

  /** The name may stand beside the step's kind or among its settings. */
  private static Optional<Step> step(Section item, LookupSection.Scope scope) {
    Optional<String> outerName = item.get("name").flatMap(Setting::text);
    return item.require("lookup", "the step, as `- lookup: {table: ..., key: ..., take: [...]}`")
        .flatMap(
            setting ->
                setting.section(
                    section -> {
                      Optional<String> name =
                          section.get("name").flatMap(Setting::text).or(() -> outerName);
                      return LookupSection.read(section, scope)
                          .map(lookup -> new Step(lookup, name, item.whole()));
                    }));
  }

  /** The table and the key; where that is not unique, the fields written as well. */
  private static String derivedName(Step step, List<Step> all) {
    String name = tableAndKey(step.lookup());
    boolean shared =
        all.stream()
                .filter(other -> other.name().isEmpty() && tableAndKey(other.lookup()).equals(name))
                .count()
            > 1;
    return shared ? name + " for " + listed(step.lookup().writes()) : name;
  }

  private static String tableAndKey(LookupDefinition lookup) {
    return "lookup "
        + lookup.rules().table()
        + (lookup.key().isEmpty() ? "" : " by " + listed(Located.values(lookup.key())));
  }

  private static String listed(List<FieldPath> fields) {
    return fields.stream().map(FieldPath::toString).collect(joining(", "));
  }
}
