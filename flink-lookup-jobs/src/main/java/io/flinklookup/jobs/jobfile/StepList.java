package io.flinklookup.jobs.jobfile;

import io.flinklookup.core.jq.JqRules;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.yaml.Section;
import io.flinklookup.core.yaml.Setting;
import io.flinklookup.jobs.definition.StepDefinition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads {@code steps}, and gives each step a name that does not depend on its position. */
final class StepList {
  private static final List<String> KINDS = List.of("lookup", "dedup", "set", "where", "transform");

  /** A step as it was read, and the setting to blame for its name. */
  private record Step(StepDefinition definition, Optional<String> name, Setting setting) {}

  private StepList() {}

  static List<StepDefinition> read(List<Setting> items, StepScope scope) {
    List<Step> steps =
        items.stream().flatMap(item -> item.section(s -> step(s, scope)).stream()).toList();
    Set<String> names = new HashSet<>();
    List<StepDefinition> named = new ArrayList<>();
    for (Step step : steps) {
      String name = step.name().orElseGet(() -> derivedName(step.definition(), steps));
      if (!names.add(name)) {
        step.setting()
            .refuse(
                "another step is also called "
                    + Wording.quote(name)
                    + "; give each its own `name`");
      }
      named.add(step.definition().named(name));
    }
    return named;
  }

  /** The name may stand beside the step's kind or, where that has settings, among them. */
  private static Optional<Step> step(Section item, StepScope scope) {
    Optional<String> outerName = item.get("name").flatMap(Setting::text);
    List<Setting> kinds = KINDS.stream().flatMap(kind -> item.get(kind).stream()).toList();
    if (kinds.size() != 1) {
      item.whole()
          .refuseKey(
              "a step is one of "
                  + String.join(", ", KINDS)
                  + (kinds.isEmpty()
                      ? ", as `- lookup: {table: ..., key: ..., take: [...]}`"
                      : "; start each with its own `- `"));
      return Optional.empty();
    }
    Setting setting = kinds.get(0);
    if (!setting.name().equals("lookup") && !setting.name().equals("dedup")) {
      return JqSection.read(
              Wording.constant(JqRules.Kind.class, setting.name(), "step"), setting, scope)
          .map(step -> new Step(step, outerName, item.whole()));
    }
    return setting.section(
        section -> {
          Optional<String> name = section.get("name").flatMap(Setting::text).or(() -> outerName);
          return (setting.name().equals("lookup")
                  ? LookupSection.read(section, scope)
                  : DedupSection.read(section, scope))
              .map(step -> new Step(step, name, item.whole()));
        });
  }

  private static String derivedName(StepDefinition step, List<Step> all) {
    boolean shared =
        all.stream()
                .filter(
                    other ->
                        other.name().isEmpty()
                            && other.definition().shortName().equals(step.shortName()))
                .count()
            > 1;
    return step.shortName() + (shared ? step.detail() : "");
  }
}
