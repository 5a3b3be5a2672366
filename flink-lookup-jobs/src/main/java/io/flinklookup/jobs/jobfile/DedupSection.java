package io.flinklookup.jobs.jobfile;

import io.flinklookup.core.dedup.DedupRules;
import io.flinklookup.core.definition.Located;
import io.flinklookup.core.definition.Values;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.time.Durations;
import io.flinklookup.core.yaml.Section;
import io.flinklookup.jobs.definition.DedupDefinition;
import io.flinklookup.jobs.definition.StepDefinition;
import java.util.List;
import java.util.Optional;

/** Reads a dedup step. */
final class DedupSection {
  private DedupSection() {}

  static Optional<StepDefinition> read(Section section, StepScope scope) {
    section
        .require("key", "the field, or the list of fields, that duplicates share")
        .filter(key -> key.items().isEmpty())
        .ifPresent(key -> key.refuse("`key` needs a field"));
    List<Located<FieldPath>> key = Values.fields(section.items("key"));
    long within =
        section
            .require("within", "the window, such as 10m, or forever")
            .flatMap(setting -> setting.parse(DedupSection::window))
            .orElse(1L);
    Optional<DedupRules.Order> order = section.choice("order", DedupRules.Order.class);
    DedupRules.Clock clock =
        section.choice("clock", DedupRules.Clock.class).orElse(DedupRules.Clock.EVENT);
    var rules =
        new DedupRules(
            "",
            within,
            section.flag("extend", false),
            order.orElse(DedupRules.Order.EVENT_TIME),
            clock,
            scope.onError());
    if (clock == DedupRules.Clock.PROCESSING
        && order.equals(Optional.of(DedupRules.Order.EVENT_TIME))) {
      section.forbid(
          "must be arrival with `clock: processing`, which disregards the events' times", "order");
    }
    if (clock == DedupRules.Clock.EVENT && !scope.eventsHaveTime()) {
      section
          .whole()
          .refuseKey(
              "`dedup` needs the events' times; set `time` in `input`, or `clock: processing` here");
    } else if (rules.sorts() && scope.lacksDelay()) {
      section
          .whole()
          .refuseKey(
              "`dedup` waits until no earlier event can come, so an input that never ends needs `delay`: how far out of order its events may be; or set `order: arrival` here");
    }
    return Optional.of(new DedupDefinition(rules, key));
  }

  private static long window(String text) {
    long nanos = text.equals("forever") ? DedupRules.FOREVER : Durations.parse(text);
    if (nanos <= 0) {
      throw new BadValueException(
          "`within` must be longer than 0; 1ns removes only duplicates of the very same time");
    }
    return nanos;
  }
}
