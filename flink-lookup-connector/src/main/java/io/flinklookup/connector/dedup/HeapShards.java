package io.flinklookup.connector.dedup;

import io.flinklookup.connector.serial.PackedKeysSerializer;
import io.flinklookup.core.dedup.Memory;
import io.flinklookup.core.dedup.PackedKeys;
import io.flinklookup.core.dedup.SeenKeys;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.jspecify.annotations.Nullable;

/**
 * Each shard is one value of keyed state, which Flink copies before it changes during a checkpoint.
 */
final class HeapShards implements Memory.Shards {
  private final @Nullable PackedKeys[] opened;
  private final IntFunction<PackedKeys> source;

  /** Shards that no checkpoint needs, as in BATCH mode. */
  HeapShards(int shards) {
    this.opened = new PackedKeys[shards];
    this.source = shard -> new PackedKeys();
  }

  HeapShards(KeyedStateBackend<Integer> backend, KeyedStateStore store, List<Integer> names) {
    ValueState<PackedKeys> state =
        store.getState(new ValueStateDescriptor<>("packed-keys", new PackedKeysSerializer()));
    this.opened = new PackedKeys[names.size()];
    this.source =
        shard -> {
          try {
            backend.setCurrentKey(names.get(shard));
            PackedKeys keys = Objects.requireNonNullElseGet(state.value(), PackedKeys::new);
            state.update(keys);
            return keys;
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
  }

  @Override
  public SeenKeys open(int shard) {
    PackedKeys keys = opened[shard];
    if (keys == null) {
      keys = source.apply(shard);
      opened[shard] = keys;
    }
    return keys;
  }

  /** What has been opened now belongs to the checkpoint. */
  @Override
  public void checkpoint() {
    Arrays.fill(opened, null);
  }
}
