package io.flinklookup.connector.dedup;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.dedup.Memory;
import io.flinklookup.core.dedup.SeenKeys;
import io.flinklookup.core.dedup.Sightings;
import io.flinklookup.core.key.Key;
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
  private int shard;

  DiskShards(KeyedStateBackend<Integer> backend, KeyedStateStore store, List<Integer> names) {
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
    try {
      byte[] found = current().get(key.bytes().copy());
      return found == null ? null : new Sightings(Slice.of(found));
    } catch (Exception e) {
      throw new FlinkRuntimeException("The keys that were seen could not be read", e);
    }
  }

  @Override
  public void put(Key key, Sightings sightings) {
    ThrowingRunnable.unchecked(() -> current().put(key.bytes().copy(), sightings.bytes().copy()))
        .run();
  }

  @Override
  public void forgetThrough(long time) {
    ThrowingRunnable.unchecked(
            () -> {
              for (Iterator<Map.Entry<byte[], byte[]>> all = current().iterator();
                  all.hasNext(); ) {
                if (new Sightings(Slice.of(all.next().getValue())).last() <= time) {
                  all.remove();
                }
              }
            })
        .run();
  }

  private MapState<byte[], byte[]> current() {
    backend.setCurrentKey(names.get(shard));
    return keys;
  }
}
