package io.flinklookup.core.loaded;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.flinklookup.core.bytes.ByteCursor;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.match.KeyIndex;
import io.flinklookup.core.match.Matching;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.Table;
import io.flinklookup.core.table.Timeline;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.table.VersionHeader;
import io.flinklookup.core.time.Times;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A complete table in memory. It never changes, so any number of threads may share it. */
public final class LoadedTable implements Table<Row> {
  static final int SHARDS = 64;

  private static final int INDEX_BYTES_A_KEY = 160;
  private static final int CACHED_BYTES = 1 << 19;

  // How far a typical entry's key and times reach, and a typical row.
  private static final int ENTRY_BYTES = 112;
  private static final int ROW_BYTES = 28;

  private final History history;
  private final Shard[] shards;
  private final long bytes;
  private final long[] snapshots;
  private final SourceLines sources;
  private final Outline outline;
  private final Matching matching;
  private final boolean stale;
  private final @Nullable KeyIndex keyIndex;

  /** Written only so that the compiler keeps the reads of {@link #prefetch}. */
  @SuppressWarnings("UnusedVariable")
  private int touched;

  /**
   * Pass {@link Matching#PLAIN} for a table that is never asked, so that it builds no index of its
   * keys.
   */
  LoadedTable(Outline outline, Shard[] shards, Matching matching) {
    this.outline = outline;
    this.matching = matching;
    this.history = outline.history();
    this.shards = shards;
    this.bytes = Arrays.stream(shards).mapToLong(shard -> shard.bytes().length).sum();
    this.snapshots = outline.snapshots();
    this.sources = outline.sources();
    this.stale = false;
    this.keyIndex = matching.newIndex();
    if (keyIndex != null) {
      keys().forEach(keyIndex::add);
      keyIndex.settle();
    }
  }

  private LoadedTable(LoadedTable fresh) {
    this.outline = fresh.outline;
    this.matching = fresh.matching;
    this.history = fresh.history;
    this.shards = fresh.shards;
    this.bytes = fresh.bytes;
    this.snapshots = fresh.snapshots;
    this.sources = fresh.sources;
    this.keyIndex = fresh.keyIndex;
    this.stale = true;
  }

  /** The same table, whose every answer is marked as stale. */
  public LoadedTable asStale() {
    return new LoadedTable(this);
  }

  @Override
  public boolean isStaleAt(long time) {
    return stale;
  }

  Outline outline() {
    return outline;
  }

  Shard shard(int number) {
    return shards[number];
  }

  /** Every key, in an order that depends on the table alone. */
  @Override
  public Stream<Key> keys() {
    return Arrays.stream(shards)
        .flatMap(shard -> Arrays.stream(shard.entries()).mapToObj(shard::keyAt));
  }

  /**
   * The versions of a key as they are stored, oldest first. Which of them answers is the resolver's
   * matter.
   */
  public List<Version<Row>> versions(Key key) {
    return shards[shardOf(key)].versions(key, history, sources);
  }

  static int shardOf(Key key) {
    return (int) key.hash() & (SHARDS - 1);
  }

  public LoadReport report() {
    return outline.report();
  }

  /** A hash of all that lookups can see. It is the same in every process. */
  public long fingerprint() {
    HashStream64 hash = Hashing.komihash5_0().hashStream();
    hash.putString(history.name()).putString(sources.toString()).putString(matching.toString());
    for (Shard shard : shards) {
      hash.putByteArray(shard.bytes());
    }
    return hash.getAsLong();
  }

  /** The heap that the index takes. */
  public long bytes() {
    return bytes + (keyIndex == null ? 0 : INDEX_BYTES_A_KEY * report().keys());
  }

  @Override
  public Matching matching() {
    return matching;
  }

  @Override
  public @Nullable KeyIndex keyIndex() {
    return keyIndex;
  }

  @Override
  public History history() {
    return history;
  }

  @Override
  public @Nullable Version<Row> atOrBefore(Key key, long time) {
    return version(key, time, -1);
  }

  @Override
  public @Nullable Version<Row> after(Key key, long time) {
    return history == History.STATIC ? null : version(key, time, 0);
  }

  @Override
  public long snapshotAt(long time) {
    int found = Arrays.binarySearch(snapshots, time);
    int index = found >= 0 ? found : -found - 2;
    return index < 0 ? Times.NONE : snapshots[index];
  }

  @Override
  public long snapshotAfter(long time) {
    int found = Arrays.binarySearch(snapshots, time);
    int index = found >= 0 ? found + 1 : -found - 1;
    return index == snapshots.length ? Times.NONE : snapshots[index];
  }

  @Override
  public long newest() {
    return report().newest();
  }

  @Override
  public long completeThrough() {
    return Times.FOREVER;
  }

  @Override
  public long keptFrom() {
    return Times.ALWAYS;
  }

  /**
   * Walks to the rows one level at a time, and reads each level in a loop that waits for nothing,
   * so that the cache misses of all keys overlap. A table that fits the cache, or a lone key, gains
   * nothing.
   */
  @Override
  public void prefetch(@Nullable Key[] keys, long[] times) {
    if (bytes < CACHED_BYTES || keys.length == 1) {
      return;
    }
    byte[][] arrays = new byte[keys.length][];
    int[] places = new int[keys.length];
    for (int i = 0; i < keys.length; i++) {
      Key key = Objects.requireNonNullElse(keys[i], Key.EMPTY);
      arrays[i] = shards[shardOf(key)].bytes();
      places[i] = shards[shardOf(key)].slotPlace(key);
    }
    touch(arrays, places, 0);
    for (int i = 0; i < keys.length; i++) {
      Key key = keys[i];
      places[i] = key == null ? 0 : shards[shardOf(key)].guess(key);
    }
    touch(arrays, places, ENTRY_BYTES);
    if (history == History.STATIC) {
      return;
    }
    for (int i = 0; i < keys.length; i++) {
      if (places[i] != 0) {
        var entry = new ByteCursor(arrays[i], places[i]);
        var timeline = new Timeline(arrays[i], entry.readSized().to());
        places[i] = timeline.row(Math.max(0, timeline.countThrough(times[i]) - 1));
      }
    }
    touch(arrays, places, ROW_BYTES);
  }

  private void touch(byte[][] arrays, int[] places, int reach) {
    int sum = 0;
    for (int i = 0; i < arrays.length; i++) {
      byte[] array = arrays[i];
      int last = Math.min(places[i] + reach, array.length - 1);
      sum += array[places[i]] + array[(places[i] + last) >>> 1] + array[last];
    }
    if (sum == Integer.MIN_VALUE) {
      touched = sum;
    }
  }

  /** The version at this distance from the first that starts after the time. */
  private @Nullable Version<Row> version(Key key, long time, int distance) {
    Shard shard = shards[shardOf(key)];
    int at = shard.find(key);
    if (at == Shard.ABSENT) {
      return null;
    }
    long effective = Times.ALWAYS;
    if (history != History.STATIC) {
      var timeline = new Timeline(shard.bytes(), at);
      int index = timeline.countThrough(time) + distance;
      if (index < 0 || index == timeline.size()) {
        return null;
      }
      effective = timeline.time(index);
      at = timeline.row(index);
    }
    return VersionHeader.read(shard.bytes(), at, effective, sources);
  }
}
