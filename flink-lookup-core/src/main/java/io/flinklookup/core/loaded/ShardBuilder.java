package io.flinklookup.core.loaded;

import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.ByteCursor;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.table.VersionHeader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers one shard's rows as they are read, and then packs them by key and time. */
final class ShardBuilder {
  /**
   * What {@link #pack} needs for each row besides its bytes: a version, a row and a share of a map.
   */
  private static final int PACKING_BYTES_A_ROW = 200;

  /** Sized key, effective time and sized row, for each row in turn. */
  private final ByteBuilder staged = new ByteBuilder();

  private int rows;
  private int keys;

  void add(Key key, long effective, Slice row) {
    staged.writeSized(key.bytes());
    staged.writeLong(effective);
    staged.writeSized(row);
    rows++;
  }

  int stagedBytes() {
    return staged.size();
  }

  long heldBytes() {
    return staged.array().length;
  }

  /** The further heap that packing takes, for a moment. */
  long packingBytes() {
    return 3L * staged.size() + (long) rows * PACKING_BYTES_A_ROW;
  }

  /** The number of distinct keys, once packed. */
  int keys() {
    return keys;
  }

  Shard pack(History history, int columns, SourceLines sources, DuplicateRows duplicates) {
    if (rows == 0) {
      return Shard.EMPTY;
    }
    Map<Key, List<Version<Row>>> byKey = group(sources);
    keys = byKey.size();
    var writer =
        new ShardWriter(history, keys, staged.size(), (row, out) -> out.write(row.values(columns)));
    byKey.forEach((key, versions) -> writer.add(key, inOrder(key, versions, duplicates)));
    return writer.finish();
  }

  private Map<Key, List<Version<Row>>> group(SourceLines sources) {
    Map<Key, List<Version<Row>>> byKey = new LinkedHashMap<>();
    var in = new ByteCursor(staged.array(), 0);
    for (int i = 0; i < rows; i++) {
      Key key = Key.fromBytes(in.readSized());
      long effective = in.readLong();
      byKey
          .computeIfAbsent(key, unused -> new ArrayList<>(1))
          .add(VersionHeader.read(staged.array(), in.readSized().from(), effective, sources));
    }
    return byKey;
  }

  /** The sort is stable, so rows of one time stay in source order. */
  private static List<Version<Row>> inOrder(
      Key key, List<Version<Row>> versions, DuplicateRows duplicates) {
    versions.sort(Comparator.comparingLong(Version::effective));
    int last = 0;
    for (int i = 1; i < versions.size(); i++) {
      Version<Row> version = versions.get(i);
      if (version.effective() == versions.get(last).effective()) {
        versions.set(last, duplicates.choose(key, versions.get(last), version));
      } else {
        versions.set(++last, version);
      }
    }
    return versions.subList(0, last + 1);
  }
}
