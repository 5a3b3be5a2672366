package io.flinklookup.connector.dedup;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.dedup.KeyFilter;
import io.flinklookup.core.dedup.Memory;
import io.flinklookup.core.dedup.SeenKeys;
import io.flinklookup.core.dedup.Sightings;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.time.Times;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.util.FlinkRuntimeException;
import org.apache.flink.util.function.ThrowingRunnable;
import org.jspecify.annotations.Nullable;

/**
 * Each key is an entry of its shard's map, for a backend such as RocksDB that stores entries one by
 * one.
 */
final class DiskShards implements Memory.Shards, SeenKeys {
  private final KeyedStateBackend<Integer> backend;
  private final List<Integer> names;
  private final MapState<byte[], byte[]> keys;

  /**
   * Null for a shard that has not been read through since a restore, so that nothing is known of
   * it.
   */
  private final @Nullable KeyFilter[] filters;

  private int shard;

  /** The key that was last read from the store, which spares a hot one most reads. */
  private @Nullable Key lastKey;

  private @Nullable Sightings last;

  DiskShards(
      KeyedStateBackend<Integer> backend,
      KeyedStateStore store,
      List<Integer> names,
      boolean restored) {
    this.filters = new KeyFilter[names.size()];
    Arrays.setAll(filters, unused -> restored ? null : new KeyFilter(0));
    this.backend = backend;
    this.names = names;
    this.keys =
        store.getMapState(
            new MapStateDescriptor<>(
                "keys",
                PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO,
                PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO));
  }

  @Override
  public SeenKeys open(int number) {
    shard = number;
    return this;
  }

  @Override
  public @Nullable Sightings get(Key key) {
    if (key.equals(lastKey)) {
      return last;
    }
    KeyFilter filter = filters[shard];
    if (filter != null && !filter.mayHold(key.hash())) {
      return null;
    }
    try {
      byte[] found = current().get(key.bytes().copy());
      last = found == null ? null : new Sightings(Slice.of(found));
      lastKey = key;
      return last;
    } catch (Exception e) {
      throw new FlinkRuntimeException("The keys that were seen could not be read", e);
    }
  }

  @Override
  public void put(Key key, Sightings sightings) {
    if (key.equals(lastKey)) {
      last = sightings;
    }
    ThrowingRunnable.unchecked(() -> current().put(key.bytes().copy(), sightings.bytes().copy()))
        .run();
    KeyFilter filter = filters[shard];
    if (filter != null && !filter.mayHold(key.hash())) {
      filter.add(key.hash());
      if (filter.isOutgrown()) {
        forgetThrough(Times.NONE);
      }
    }
  }

  @Override
  public void forgetThrough(long time) {
    lastKey = null;
    KeyFilter old = filters[shard];
    var filter = new KeyFilter(old == null ? 0 : old.added());
    ThrowingRunnable.unchecked(
            () -> {
              for (Iterator<Map.Entry<byte[], byte[]>> all = current().iterator();
                  all.hasNext(); ) {
                Map.Entry<byte[], byte[]> key = all.next();
                if (new Sightings(Slice.of(key.getValue())).last() <= time) {
                  all.remove();
                } else {
                  filter.add(Key.hashOf(Slice.of(key.getKey())));
                }
              }
            })
        .run();
    filters[shard] = filter;
    if (filter.isOutgrown()) {
      forgetThrough(time);
    }
  }

  private MapState<byte[], byte[]> current() {
    backend.setCurrentKey(names.get(shard));
    return keys;
  }
}
