package io.flinklookup.connector.live;

import io.flinklookup.connector.hold.RawEvents;
import io.flinklookup.connector.hold.Routing;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.hold.Held;
import io.flinklookup.core.hold.HeldEvents;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.live.CachedPages;
import io.flinklookup.core.live.PageStore;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.util.FlinkRuntimeException;
import org.apache.flink.util.function.ThrowingRunnable;
import org.jspecify.annotations.Nullable;

/**
 * A share of the table in each subtask's keyed state, which may be RocksDB. Held events are raw
 * keyed state, so that a rescale moves them with their keys.
 */
final class KeyedHome implements Home, PageStore {
  private static final String PAGES = "pages";

  /** The subtasks of a process share it equally. */
  private static final long ALL_CACHES_BYTES = Runtime.getRuntime().maxMemory() / 16;

  private static final AtomicInteger OPEN = new AtomicInteger();

  private final KeyedStateBackend<String> backend;
  private final int groups;
  private final PageStore cached = new CachedPages(this, () -> ALL_CACHES_BYTES / OPEN.get());
  private final MapState<Long, byte[]> pages;

  KeyedHome(KeyedStateBackend<String> backend, KeyedStateStore store, int groups) {
    this.backend = backend;
    this.groups = groups;
    this.pages =
        store.getMapState(
            new MapStateDescriptor<>(
                PAGES, Types.LONG, PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO));
    OPEN.incrementAndGet();
  }

  /** One key for each key group, so that a message sent with each of them reaches every subtask. */
  static List<Key> keyOfEachGroup(int groups) {
    return Routing.oneOfEachGroup(groups, Integer::toString).stream().map(Home::key).toList();
  }

  @Override
  public PageStore pages() {
    return cached;
  }

  @Override
  public @Nullable Slice get(Key key, long page) {
    try {
      byte[] content = of(key).get(page);
      return content == null ? null : Slice.of(content);
    } catch (Exception e) {
      throw new FlinkRuntimeException("The table's state could not be read", e);
    }
  }

  @Override
  public void put(Key key, long page, Slice content) {
    ThrowingRunnable.unchecked(() -> of(key).put(page, content.copy())).run();
  }

  @Override
  public void remove(Key key, long page) {
    ThrowingRunnable.unchecked(() -> of(key).remove(page)).run();
  }

  @Override
  public List<Key> keys(Predicate<Key> test) {
    try (Stream<String> names = backend.getKeys(PAGES, VoidNamespace.INSTANCE)) {
      return names.map(Home::key).filter(test).toList();
    }
  }

  @Override
  public int groupOf(Key key) {
    return KeyGroupRangeAssignment.assignToKeyGroup(Home.name(key), groups);
  }

  @Override
  public boolean reportsRows() {
    return true;
  }

  @Override
  public void save(StateSnapshotContext context, byte[] header, HeldEvents held) throws Exception {
    RawEvents.saveByGroup(context, header, held);
  }

  @Override
  public List<byte[]> restore(StateInitializationContext context, Held.Sink held)
      throws IOException {
    return RawEvents.restoreByGroup(context, held);
  }

  @Override
  public void close() {
    OPEN.decrementAndGet();
  }

  private MapState<Long, byte[]> of(Key key) {
    backend.setCurrentKey(Home.name(key));
    return pages;
  }
}
