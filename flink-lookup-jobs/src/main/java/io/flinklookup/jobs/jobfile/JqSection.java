package io.flinklookup.jobs.jobfile;

import io.flinklookup.core.definition.Located;
import io.flinklookup.core.jq.JqProgram;
import io.flinklookup.core.jq.JqRules;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.table.History;
import io.flinklookup.core.yaml.Setting;
import io.flinklookup.jobs.definition.JqDefinition;
import io.flinklookup.jobs.definition.StepDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads {@code set}, {@code where} and {@code transform}. */
final class JqSection {
  private JqSection() {}

  static Optional<StepDefinition> read(JqRules.Kind kind, Setting setting, StepScope scope) {
    boolean sets = kind == JqRules.Kind.SET;
    if (!sets && setting.isSection()) {
      setting.refuse("YAML takes this for a map; put single quotes around the program");
      return Optional.empty();
    }
    List<Setting> sources = sets ? setting.entries() : List.of(setting);
    if (sources.isEmpty() && (setting.isSection() || setting.items().isEmpty())) {
      setting.refuse("`set` needs fields and their programs, as `set: {total: .price * .count}`");
    }
    List<JqProgram> programs = new ArrayList<>();
    List<Located<JqProgram.TableUse>> lookups = new ArrayList<>();
    for (Setting source : sources) {
      source
          .parse(JqProgram::of)
          .ifPresent(
              program -> {
                programs.add(program);
                program
                    .lookups()
                    .forEach(
                        use -> {
                          requireFit(use, source, scope);
                          lookups.add(new Located<>(use, source.place()));
                        });
              });
    }
    List<FieldPath> fields =
        sets ? sources.stream().map(source -> FieldPath.of(source.name())).toList() : List.of();
    return programs.size() < sources.size()
        ? Optional.empty()
        : Optional.of(
            new JqDefinition(new JqRules("", kind, programs, fields, scope.onError()), lookups));
  }

  private static void requireFit(JqProgram.TableUse use, Setting source, StepScope scope) {
    Optional.ofNullable(use.table())
        .flatMap(name -> scope.tables().find(name, source))
        .ifPresent(
            entry -> {
              String named = "table `" + entry.table().name() + "`";
              if (entry.isAsked()) {
                source.refuse(
                    named
                        + " is asked as the job runs, and jq cannot wait for it; use a `lookup` step");
              } else if (entry.live() != null) {
                source.refuse(named + " is live, and jq cannot wait for it; use a `lookup` step");
              } else if (use.atEventTime()
                  && entry.table().validity().history() != History.STATIC
                  && !scope.eventsHaveTime()) {
                source.refuse(
                    named
                        + " has history, and nothing says when to read it; set `time` in `input`, or pass a time as the third argument");
              }
            });
  }
}
