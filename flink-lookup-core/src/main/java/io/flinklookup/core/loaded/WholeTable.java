package io.flinklookup.core.loaded;

import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.UnknownColumnsException;
import io.flinklookup.core.row.FieldNames;
import io.flinklookup.core.row.FieldPacker;
import io.flinklookup.core.row.FieldPicker;
import io.flinklookup.core.row.RowDecoder;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A table with every field of its rows, in memory or in an {@link IndexFile}. Lookups use a
 * selection from it.
 */
public final class WholeTable {
  private final TableDefinition definition;
  private final Outline outline;
  private final FieldNames names;
  private final IntFunction<Shard> shards;

  /** Selections answer for this time and later ones. */
  private final long from;

  WholeTable(
      TableDefinition definition,
      Outline outline,
      FieldNames names,
      IntFunction<Shard> shards,
      long from) {
    this.from = from;
    this.definition = definition;
    this.outline = outline;
    this.names = names;
    this.shards = shards;
  }

  /** Pass a table whose rows the packer made. */
  public static WholeTable of(TableDefinition definition, LoadedTable packed, FieldPacker packer) {
    return new WholeTable(definition, packed.outline(), packer.names(), packed::shard, Times.NONE);
  }

  /**
   * The same table for lookups in the newest data alone, whose selections leave the earlier history
   * out.
   */
  public WholeTable newestOnly() {
    return new WholeTable(definition, outline, names, shards, outline.report().newest());
  }

  public LoadReport report() {
    return outline.report();
  }

  /**
   * The table with these columns alone.
   *
   * @param place what messages call its data
   * @param budget the most bytes of heap that it may take
   * @throws UnknownColumnsException if one is in no row, and is not declared
   */
  public LoadedTable select(List<FieldPath> columns, String place, long budget) {
    var spent = new AtomicLong();
    Set<FieldPath> seen = ConcurrentHashMap.newKeySet();
    Shard[] selected =
        IntStream.range(0, LoadedTable.SHARDS)
            .parallel()
            .mapToObj(
                number -> spent.get() > budget ? Shard.EMPTY : select(number, columns, seen, spent))
            .toArray(Shard[]::new);
    if (spent.get() > budget) {
      throw new InputException(
          "table `" + definition.name() + "` is too large for " + IndexBuilder.heapLimit(budget));
    }
    List<String> unknown =
        columns.stream()
            .filter(
                column -> !seen.contains(column) && definition.schema().column(column).isEmpty())
            .map(FieldPath::toString)
            .toList();
    if (!unknown.isEmpty()) {
      throw new UnknownColumnsException(place, unknown, names.names());
    }
    return new LoadedTable(
        outline.keeping(columns.stream().map(names::asFound).toList()),
        selected,
        definition.matching());
  }

  /**
   * A table of exact keys that holds just what this one finds, with whole rows. It reads one shard.
   */
  public LoadedTable selectOnly(Key asked) {
    Key key = definition.matching().probe(asked);
    List<FieldPath> columns = List.of(RowDecoder.WHOLE_ROW);
    Shard shard = shards.apply(LoadedTable.shardOf(key));
    Shard[] selected = new Shard[LoadedTable.SHARDS];
    Arrays.fill(selected, Shard.EMPTY);
    if (shard.find(key) != Shard.ABSENT) {
      selected[LoadedTable.shardOf(key)] =
          pick(shard, List.of(key), new FieldPicker(names, columns));
    }
    return new LoadedTable(outline.keeping(columns), selected, definition.matching());
  }

  Outline outline() {
    return outline;
  }

  FieldNames names() {
    return names;
  }

  Shard shard(int number) {
    return shards.apply(number);
  }

  private Shard select(int number, List<FieldPath> columns, Set<FieldPath> seen, AtomicLong spent) {
    Shard shard = shards.apply(number);
    var picker = new FieldPicker(names, columns);
    Shard picked =
        pick(shard, Arrays.stream(shard.entries()).mapToObj(shard::keyAt).toList(), picker);
    IntStream.range(0, columns.size())
        .filter(picker::hasSeen)
        .mapToObj(columns::get)
        .forEach(seen::add);
    spent.addAndGet(picked.bytes().length);
    return picked;
  }

  private Shard pick(Shard shard, List<Key> keys, FieldPicker picker) {
    var writer =
        new ShardWriter(
            outline.history(),
            keys.size(),
            shard.bytes().length,
            (row, out) -> picker.write(row.value(0).json(), out));
    keys.forEach(
        key ->
            writer.add(
                key, stillNeeded(shard.versions(key, outline.history(), outline.sources()))));
    return writer.finish();
  }

  private List<Version<Row>> stillNeeded(List<Version<Row>> versions) {
    int first = 0;
    for (int i = 1; i < versions.size() && versions.get(i).effective() <= from; i++) {
      first = versions.get(i).until() == Times.FOREVER ? i : first;
    }
    return versions.subList(first, versions.size());
  }
}
