package io.flinklookup.core.loaded;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.match.Matching;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.time.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Builds a table's index from rows in source order, within a budget of heap. */
final class IndexBuilder {
  /** Leaves room in an array for the slots and offsets that packing adds. */
  private static final int MOST_BYTES_A_SHARD = 1 << 30;

  private final TableDefinition table;
  private final long budget;
  private final SourceLines sources;
  private final List<ShardBuilder> shards = new ArrayList<>();
  private final NavigableSet<Long> snapshots = new TreeSet<>();
  private long previousEffective = Times.NONE;
  private long newest = Times.ALWAYS;
  private long earliest = Times.FOREVER;
  private long rows;

  IndexBuilder(TableDefinition table, long budget, SourceLines sources) {
    this.table = table;
    this.budget = budget;
    this.sources = sources;
    for (int i = 0; i < LoadedTable.SHARDS; i++) {
      shards.add(new ShardBuilder());
    }
  }

  void add(Key key, long effective, Slice row) {
    shards.get(LoadedTable.shardOf(key)).add(key, effective, row);
    rows++;
    earliest = Math.min(earliest, effective);
    if (effective != Times.FOREVER) {
      newest = Math.max(newest, effective);
    }
    if (table.validity().history() == History.SNAPSHOTS && effective != previousEffective) {
      snapshots.add(effective);
      previousEffective = effective;
    }
  }

  long rows() {
    return rows;
  }

  /** Refuses the table as soon as the rows so far are too many. */
  void requireRoom(DataFile file) {
    long held = 0;
    long packing = 0;
    for (ShardBuilder shard : shards) {
      if (shard.stagedBytes() > MOST_BYTES_A_SHARD) {
        throw tooLarge(file, "the limit of 64 GB a table and 1 GB a key");
      }
      held += shard.heldBytes();
      packing = Math.max(packing, shard.packingBytes());
    }
    if (held + packing > budget) {
      throw tooLarge(file, heapLimit(budget));
    }
  }

  static String heapLimit(long budget) {
    return "the %d MB of heap that are left for tables; give Java a larger heap (JAVA_OPTS=-Xmx..., or the TaskManager's memory), or take fewer columns"
        .formatted(budget >> 20);
  }

  /** Pass how many rows gave way to another before they came here. */
  LoadedTable build(
      List<FieldPath> columns, long replaced, List<String> warnings, Matching matching) {
    History history = table.validity().history();
    var duplicates = new DuplicateRows(table.duplicates(), columns.size());
    Shard[] packed = new Shard[shards.size()];
    long keys = 0;
    // One at a time, so that the staged rows go as the packed ones come.
    for (int i = packed.length - 1; i >= 0; i--) {
      ShardBuilder shard = shards.remove(i);
      packed[i] = shard.pack(history, columns.size(), sources, duplicates);
      keys += shard.keys();
    }
    var report =
        new LoadReport(
            columns,
            rows + replaced,
            keys,
            duplicates.count() + replaced,
            earliest,
            newest,
            Stream.concat(warnings.stream(), duplicates.warning().stream()).toList());
    return new LoadedTable(
        new Outline(
            history, snapshots.stream().mapToLong(Long::longValue).toArray(), sources, report),
        packed,
        matching);
  }

  private InputException tooLarge(DataFile file, String limit) {
    return new InputException(
        file.name(),
        "after %s, table `%s` is too large for %s"
            .formatted(Wording.count(rows, "row"), table.name(), limit));
  }
}
