package io.flinklookup.jobs.jobfile;

import io.flinklookup.core.catalog.Catalog;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.yaml.Setting;
import io.flinklookup.jobs.definition.TableEntry;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The tables that steps can name: the job's own, and behind them the catalog's. */
final class KnownTables {
  private final Map<String, Optional<TableEntry>> tables;
  private final Optional<Catalog> catalog;
  private final boolean catalogFailed;
  private final Set<String> named = new HashSet<>();

  /** A table that has mistakes of its own is empty. */
  KnownTables(
      Map<String, Optional<TableEntry>> own, Optional<Catalog> catalog, boolean catalogFailed) {
    this.tables = new LinkedHashMap<>(own);
    this.catalog = catalog;
    this.catalogFailed = catalogFailed;
  }

  /** The table, unless it has mistakes. An unknown name is a mistake of the setting. */
  Optional<TableEntry> find(String name, Setting setting) {
    named.add(name);
    if (!tables.containsKey(name)) {
      try {
        catalog
            .flatMap(found -> found.tables().find(name))
            .ifPresentOrElse(
                table -> tables.put(name, Optional.of(TableEntry.of(table, setting.place()))),
                () -> refuse(name, setting));
      } catch (InputException e) {
        setting.refuse(String.valueOf(e.getMessage()));
      }
    }
    return tables.getOrDefault(name, Optional.empty());
  }

  /** Those that steps have asked for. */
  List<TableEntry> named() {
    return all().stream().filter(entry -> named.contains(entry.table().name())).toList();
  }

  List<TableEntry> all() {
    return tables.values().stream().flatMap(Optional::stream).toList();
  }

  private void refuse(String name, Setting setting) {
    Set<String> names = new LinkedHashSet<>(tables.keySet());
    catalog.ifPresent(found -> names.addAll(found.tables().names()));
    if (!catalogFailed) {
      setting.refuse(
          "unknown table "
              + Wording.quote(name)
              + (names.isEmpty() ? "; define it under `tables`" : Wording.suggest(name, names)));
    }
  }
}
