package io.flinklookup.jobs.jobfile;

import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.step.OnError;
import io.flinklookup.jobs.definition.TableEntry;
import io.flinklookup.jobs.yaml.Setting;
import java.util.Map;
import java.util.Optional;

/**
 * What a step must agree with.
 *
 * @param tables every table of the job; one that has mistakes of its own is empty
 * @param lacksDelay whether the input never ends, and does not say how late its events may be
 */
record StepScope(
    Map<String, Optional<TableEntry>> tables,
    boolean eventsHaveTime,
    boolean lacksDelay,
    OnError onError) {
  /** The table, unless it has mistakes. An unknown name is a mistake of the setting. */
  Optional<TableEntry> table(String name, Setting setting) {
    if (!tables.containsKey(name)) {
      setting.refuse(
          "unknown table "
              + Wording.quote(name)
              + (tables.isEmpty()
                  ? "; define it under `tables`"
                  : Wording.suggest(name, tables.keySet())));
    }
    return tables.getOrDefault(name, Optional.empty());
  }
}
