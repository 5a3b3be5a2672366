package io.flinklookup.jobs.jobfile;

import io.flinklookup.core.definition.Located;
import io.flinklookup.core.definition.TimingSection;
import io.flinklookup.core.definition.Values;
import io.flinklookup.core.enrich.KeyFields;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.resolver.LookupOptions;
import io.flinklookup.core.resolver.Route;
import io.flinklookup.core.step.LookupRules;
import io.flinklookup.core.step.OnMiss;
import io.flinklookup.core.time.TimeField;
import io.flinklookup.core.yaml.Section;
import io.flinklookup.core.yaml.Setting;
import io.flinklookup.jobs.definition.LookupDefinition;
import io.flinklookup.jobs.definition.StepDefinition;
import io.flinklookup.jobs.definition.TableEntry;
import java.util.List;
import java.util.Optional;

/** Reads a lookup step. */
final class LookupSection {

  private LookupSection() {}

  static Optional<StepDefinition> read(Section section, StepScope scope) {
    Optional<Located<List<List<String>>>> tables =
        section.require("table", "the name of a table").flatMap(LookupSection::tables);
    List<Located<FieldPath>> key = Values.fields(section.items("key"));
    Optional<Located<TimeField>> time = section.get("time").flatMap(Values::timeField);
    LookupOptions options = TimingSection.read(section).withBits(section.flag("bits", false));
    boolean arrays = key.stream().map(Located::value).anyMatch(KeyFields::isEach);
    if (options.bits() && (arrays || key.size() != 1)) {
      section.forbid("needs one field in `key`, which holds the bitmap", "bits");
    }
    OnMiss onMiss = section.choice("on-miss", OnMiss.class).orElse(OnMiss.KEEP);
    if (onMiss != OnMiss.KEEP) {
      section.forbid(
          "is written only to events that go on, so it needs `on-miss: keep`",
          "fallback",
          "fallback-to-key");
    }
    List<LookupDefinition.Take> take = TakeList.read(section);
    Optional<FieldPath> explain = section.get("explain").flatMap(Setting::field);
    explain.ifPresent(
        field -> TakeList.requireApart(field, take, section.get("explain").orElseThrow()));
    boolean warn = section.flag("warn", true);
    tables.ifPresent(
        names -> {
          Setting setting = section.get("table").orElseThrow();
          List<List<Optional<TableEntry>>> found =
              names.value().stream()
                  .map(
                      chain ->
                          chain.stream().map(name -> scope.tables().find(name, setting)).toList())
                  .toList();
          if (found.stream().flatMap(List::stream).allMatch(Optional::isPresent)) {
            new RouteFit(
                    section,
                    found.stream()
                        .map(chain -> chain.stream().map(Optional::orElseThrow).toList())
                        .toList(),
                    options)
                .check(arrays, scope.eventsHaveTime());
          }
        });
    return tables.map(
        names ->
            new LookupDefinition(
                new LookupRules(
                    "", Route.label(names.value()), options, onMiss, scope.onError(), warn),
                names,
                key,
                time.orElse(null),
                take,
                explain.orElse(null)));
  }

  private static Optional<Located<List<List<String>>>> tables(Setting setting) {
    List<String> chains = setting.items().stream().flatMap(item -> item.text().stream()).toList();
    if (setting.items().isEmpty()) {
      setting.refuse("`table` needs a value");
    }
    return Values.located(
        setting, Optional.of(Route.names(chains.stream())).filter(names -> !names.isEmpty()));
  }
}
