package io.flinklookup.jobs.jobfile;

import io.flinklookup.core.definition.Located;
import io.flinklookup.core.definition.TimingSection;
import io.flinklookup.core.definition.Values;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.resolver.LookupOptions;
import io.flinklookup.core.step.LookupRules;
import io.flinklookup.core.step.OnMiss;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.TableDefinition;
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
    Optional<String> tableName =
        section.require("table", "the name of a table").flatMap(Setting::text);
    List<Located<FieldPath>> key = Values.fields(section.items("key"));
    Optional<Located<TimeField>> time = section.get("time").flatMap(Values::timeField);
    LookupOptions options = TimingSection.read(section);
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
    tableName
        .flatMap(name -> scope.tables().find(name, section.get("table").orElseThrow()))
        .ifPresent(entry -> requireFit(section, entry, options, scope));
    return tableName.map(
        name ->
            new LookupDefinition(
                new LookupRules(name, name, options, onMiss, scope.onError(), warn),
                key,
                time.orElse(null),
                take,
                explain.orElse(null)));
  }

  private static void requireFit(
      Section section, TableEntry entry, LookupOptions options, StepScope scope) {
    TableDefinition table = entry.table();
    String named = "table `" + table.name() + "`";
    if (table.key().isEmpty()) {
      section.forbid("has nothing to match: " + named + " has no `key`", "key");
      if (section.flag("fallback-to-key", false)) {
        section.forbid("needs a key, and " + named + " has none", "fallback-to-key");
      }
    } else {
      section
          .require("key", "the field of the event that matches " + table.key() + " in " + named)
          .filter(key -> key.items().size() != table.key().size())
          .ifPresent(
              key ->
                  key.refuse(
                      "`key` needs %s, since the key of %s is %s"
                          .formatted(
                              Wording.count(table.key().size(), "field"), named, table.key())));
    }
    History history = table.validity().history();
    TimingSection.requireFit(section, table.name(), history);
    if (options.needsEventTime(history, entry.live() != null)
        && !scope.eventsHaveTime()
        && !section.has("time")) {
      section
          .whole()
          .refuseKey(
              named
                  + (entry.live() == null
                      ? " has history, and nothing says when to read it; set `time` in `input`, or `time`, `as-of` or `full-history` here"
                      : " is live, and nothing says when to read it; set `time` in `input` to a field, or to {source: processing} for the newest data"));
    }
  }
}
