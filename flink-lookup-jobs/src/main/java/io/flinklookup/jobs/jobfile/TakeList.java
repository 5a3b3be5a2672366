package io.flinklookup.jobs.jobfile;

import io.flinklookup.core.definition.Located;
import io.flinklookup.core.definition.Values;
import io.flinklookup.core.enrich.Fallback;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.yaml.Section;
import io.flinklookup.core.yaml.Setting;
import io.flinklookup.jobs.definition.LookupDefinition.Take;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads what a lookup writes: {@code take}, {@code into} and the fallbacks. */
final class TakeList {
  private record Item(Located<FieldPath> column, Optional<FieldPath> as, Setting setting) {
    String name() {
      return as.orElse(column.value()).toString();
    }
  }

  private TakeList() {}

  static List<Take> read(Section section) {
    section
        .require(
            "take",
            "the columns to copy into the event, as `take: [name, {column: rate, as: eur_rate}]`")
        .filter(take -> take.items().isEmpty())
        .ifPresent(take -> take.refuse("`take` is empty; list the columns to copy into the event"));
    List<Item> items =
        section.items("take").stream().flatMap(setting -> item(setting).stream()).toList();
    FieldPath into = section.get("into").flatMap(Setting::field).orElse(null);
    Function<String, Fallback> fallbacks =
        fallbacks(section, items.stream().map(Item::name).toList());
    List<Take> take = new ArrayList<>();
    for (Item item : items) {
      var next =
          new Take(item.column(), item.as().orElse(null), into, fallbacks.apply(item.name()));
      requireApart(next.target(), take, item.setting());
      take.add(next);
    }
    return take;
  }

  /** Refuses a field that would overwrite another of the same step, or lie inside it. */
  static void requireApart(FieldPath field, List<Take> others, Setting setting) {
    others.stream()
        .map(Take::target)
        .filter(other -> other.covers(field) || field.covers(other))
        .findFirst()
        .ifPresent(
            other ->
                setting.refuse(
                    "this step already writes `%s`, so it cannot write `%s`; rename one with `as`"
                        .formatted(other, field)));
  }

  private static Optional<Item> item(Setting setting) {
    if (!setting.isSection()) {
      return Values.located(setting, setting.field())
          .map(column -> new Item(column, Optional.empty(), setting));
    }
    return setting.section(
        section -> {
          Optional<FieldPath> as = section.get("as").flatMap(Setting::field);
          return section
              .require("column", "the column to copy")
              .flatMap(column -> Values.located(column, column.field()))
              .map(column -> new Item(column, as, setting));
        });
  }

  private static Function<String, Fallback> fallbacks(Section section, List<String> names) {
    Optional<Setting> fallback = section.get("fallback");
    if (section.flag("fallback-to-key", false)) {
      section.forbid("and `fallback-to-key` both say what a miss writes; remove one", "fallback");
      return name -> new Fallback.ToKey();
    }
    if (fallback.isEmpty()) {
      return name -> new Fallback.None();
    }
    if (!fallback.get().isSection()) {
      var forAll = new Fallback.Value(fallback.get().json());
      return name -> forAll;
    }
    Map<String, Fallback> byName = new HashMap<>();
    for (Setting entry : fallback.get().entries()) {
      if (!names.contains(entry.name())) {
        entry.refuseKey(
            Wording.quote(entry.name())
                + " is not a taken field"
                + Wording.suggest(entry.name(), names));
      }
      byName.put(entry.name(), new Fallback.Value(entry.json()));
    }
    return name -> byName.getOrDefault(name, new Fallback.None());
  }
}
