package io.flinklookup.jobs.jobfile;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.definition.TimingSection;
import io.flinklookup.core.match.Match;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.resolver.LookupOptions;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.yaml.Section;
import io.flinklookup.jobs.definition.TableEntry;
import java.util.List;

/** Refuses a lookup step that cannot work with its tables, and says why. */
record RouteFit(Section step, List<List<TableEntry>> chains, LookupOptions options) {
  void check(boolean arrays, boolean eventsHaveTime) {
    List<TableEntry> all = chains.stream().flatMap(List::stream).distinct().toList();
    for (List<TableEntry> chain : chains) {
      checkKey(chain.get(0).table());
      chain.stream()
          .skip(1)
          .filter(next -> next.table().keyParts() != 1)
          .forEach(
              next ->
                  step.forbid(
                      "chains into " + named(next) + ", which must then have a key of one column",
                      "table"));
    }
    if (all.stream().allMatch(entry -> entry.table().validity().history() == History.STATIC)) {
      TimingSection.requireFit(step, all.get(0).table().name(), History.STATIC);
    }
    if (!eventsHaveTime && !step.has("time")) {
      all.forEach(this::checkTime);
    }
    List<TableEntry> live = all.stream().filter(entry -> entry.live() != null).toList();
    if (live.size() > 1) {
      step.forbid(
          "names "
              + live.size()
              + " live tables, and a step can wait for only one; look up in a step for each",
          "table");
    }
    if (!live.isEmpty() && all.stream().anyMatch(TableEntry::isAsked)) {
      step.forbid(
          "names a live table and a database that is asked, and a step can wait for only one kind; look up in a step for each",
          "table");
    }
    live.forEach(
        entry ->
            checkLive(
                entry, arrays || options.bits() || chains.size() > 1 || chains.get(0).size() > 1));
  }

  private void checkKey(TableDefinition table) {
    String named = "table `" + table.name() + "`";
    if (table.key().isEmpty()) {
      step.forbid("has nothing to match: " + named + " has no `key`", "key");
      if (step.flag("fallback-to-key", false)) {
        step.forbid("needs a key, and " + named + " has none", "fallback-to-key");
      }
    } else {
      step.require("key", "the field of the event that matches " + table.key() + " in " + named)
          .filter(key -> key.items().size() != table.keyParts())
          .ifPresent(
              key ->
                  key.refuse(
                      "`key` needs %s, since the key of %s is %s%s"
                          .formatted(
                              Wording.count(table.keyParts(), "field"),
                              named,
                              table.matching().match() == Match.RANGE ? "the range " : "",
                              table.key())));
    }
  }

  private void checkTime(TableEntry entry) {
    if (options.needsEventTime(entry.table().validity().history(), entry.live() != null)) {
      step.whole()
          .refuseKey(
              named(entry)
                  + (entry.live() == null
                      ? " has history, and nothing says when to read it; set `time` in `input`, or `time`, `as-of` or `full-history` here"
                      : " is live, and nothing says when to read it; set `time` in `input` to a field, or to {source: processing} for the newest data"));
    }
  }

  private void checkLive(TableEntry entry, boolean severalKeys) {
    if (options.waitsForEver()) {
      step.forbid(
          "needs `max-age` on the live "
              + named(entry)
              + ": an event waits until the table is complete that far ahead",
          "direction");
    }
    if (severalKeys && requireNonNull(entry.live()).keyed()) {
      step.whole()
          .refuseKey(
              named(entry)
                  + " is keyed, so an event is sent to the rows of one key; a list, a chain, an array or `bits` needs `placement: broadcast`");
    }
  }

  private static String named(TableEntry entry) {
    return "table `" + entry.table().name() + "`";
  }
}
