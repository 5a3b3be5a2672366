package io.flinklookup.core.loaded;

import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.Timeline;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.table.VersionHeader;
import io.flinklookup.core.time.Times;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Lays a {@link Shard} out, key by key. */
final class ShardWriter {
  /** Writes the values of a row. */
  interface Values {
    void write(Row row, ByteBuilder out);
  }

  private final History history;
  private final Values values;
  private final ByteBuilder out;
  private final List<Key> keys = new ArrayList<>();
  private final int[] entries;
  private final ByteBuilder rows = new ByteBuilder(256);

  ShardWriter(History history, int keyCount, int expectedBytes, Values values) {
    this.history = history;
    this.values = values;
    this.entries = new int[keyCount];
    this.out = new ByteBuilder(expectedBytes + 8 * keyCount + 8);
    Shard.begin(out, keyCount);
  }

  /** Pass the key's versions oldest first, no two at one time. */
  void add(Key key, List<Version<Row>> versions) {
    entries[keys.size()] = out.size();
    keys.add(key);
    out.writeSized(key.bytes());
    if (history == History.STATIC) {
      writeRow(versions.get(0), Times.NONE, out);
    } else {
      writeTimeline(versions);
    }
  }

  Shard finish() {
    var shard = new Shard(out.slice().copy());
    for (int i = 0; i < entries.length; i++) {
      shard.index(keys.get(i), entries[i]);
    }
    return shard;
  }

  private void writeTimeline(List<Version<Row>> versions) {
    long[] times = new long[versions.size()];
    int[] offsets = new int[versions.size()];
    rows.clear();
    // Earlier versions, each of which ends later than the one above it.
    Deque<Version<Row>> longerLived = new ArrayDeque<>();
    for (int i = 0; i < times.length; i++) {
      Version<Row> version = versions.get(i);
      while (!longerLived.isEmpty()
          && (version.deleted() || longerLived.getFirst().until() <= version.until())) {
        longerLived.pop();
      }
      times[i] = version.effective();
      offsets[i] = rows.size();
      writeRow(
          version, longerLived.isEmpty() ? Times.NONE : longerLived.getFirst().effective(), rows);
      if (!version.deleted()) {
        longerLived.push(version);
      }
    }
    Timeline.write(times, offsets, rows.slice(), out);
  }

  private void writeRow(Version<Row> version, long outlasting, ByteBuilder to) {
    VersionHeader.write(version.row().line(), version.deleted(), version.until(), outlasting, to);
    values.write(version.row(), to);
  }
}
