package io.flinklookup.core.catalog;

import io.flinklookup.core.json.FieldChange;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.loaded.LoadedTable;
import io.flinklookup.core.loaded.Row;
import io.flinklookup.core.row.RowDecoder;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.table.Validity;
import io.flinklookup.core.table.Version;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The keys in which two versions of a table's resource differ.
 *
 * @param examples the first few keys of each kind, in the order of their text
 */
public record TableDiff(int from, int to, Map<Kind, Long> counts, List<Example> examples) {
  /** How a key differs. */
  public enum Kind {
    ADDED,
    REMOVED,
    CHANGED,
    UNCHANGED
  }

  /**
   * A key that differs, with the first of its rows that does.
   *
   * @param before null if the older version has no row of that effective time
   */
  public record Example(
      Kind kind, Key key, @Nullable Version<Row> before, @Nullable Version<Row> after) {}

  /** Compares the files of the two versions themselves, whatever earlier snapshots hold. */
  public static TableDiff of(CatalogTable table, int from, int to, int limit, long budget) {
    BoundTable older = alone(table, from);
    BoundTable newer = alone(table, to);
    LoadedTable before = load(older, budget);
    LoadedTable after = load(newer, budget - before.bytes());
    Map<Kind, Long> counts = new EnumMap<>(Kind.class);
    Map<Kind, NavigableMap<String, Example>> first = new EnumMap<>(Kind.class);
    Arrays.stream(Kind.values()).forEach(kind -> counts.put(kind, 0L));
    Stream.concat(before.keys(), after.keys().filter(key -> before.versions(key).isEmpty()))
        .map(key -> compare(key, before.versions(key), after.versions(key)))
        .forEach(
            found -> {
              counts.merge(found.kind(), 1L, Long::sum);
              if (found.kind() != Kind.UNCHANGED) {
                var kept = first.computeIfAbsent(found.kind(), unused -> new TreeMap<>());
                kept.put(String.join("\0", found.key().parts()), found);
                if (kept.size() > limit) {
                  kept.pollLastEntry();
                }
              }
            });
    return new TableDiff(
        older.binding().version(),
        newer.binding().version(),
        counts,
        first.values().stream().flatMap(kept -> kept.values().stream()).toList());
  }

  private static BoundTable alone(CatalogTable table, int version) {
    TableDefinition rules = table.definition().table();
    return rules.validity().isDatedBySource()
        ? new BoundTable(
            rules.with(Validity.STATIC),
            Binding.of(
                table.binding().catalog(),
                table.definition().resource().at(version),
                Validity.STATIC),
            null)
        : table.boundTo(version);
  }

  private static LoadedTable load(BoundTable table, long budget) {
    return table.load(List.of(RowDecoder.WHOLE_ROW), budget);
  }

  private static Example compare(Key key, List<Version<Row>> before, List<Version<Row>> after) {
    if (before.isEmpty() || after.isEmpty()) {
      return before.isEmpty()
          ? new Example(Kind.ADDED, key, null, after.get(0))
          : new Example(Kind.REMOVED, key, before.get(0), null);
    }
    for (int i = 0; i < Math.max(before.size(), after.size()); i++) {
      Version<Row> old = i < before.size() ? before.get(i) : null;
      Version<Row> now = i < after.size() ? after.get(i) : null;
      if (old == null || now == null || !isSame(old, now)) {
        return new Example(
            Kind.CHANGED,
            key,
            old != null && (now == null || old.effective() <= now.effective()) ? old : null,
            now != null && (old == null || now.effective() <= old.effective()) ? now : null);
      }
    }
    return new Example(Kind.UNCHANGED, key, null, null);
  }

  private static boolean isSame(Version<Row> one, Version<Row> other) {
    return one.effective() == other.effective()
        && one.until() == other.until()
        && one.deleted() == other.deleted()
        && FieldChange.between(one.row().value(0), other.row().value(0)).isEmpty();
  }
}
