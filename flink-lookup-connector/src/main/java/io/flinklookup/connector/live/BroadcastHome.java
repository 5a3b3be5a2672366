package io.flinklookup.connector.live;

import io.flinklookup.core.hold.Held;
import io.flinklookup.core.hold.HeldEvents;
import io.flinklookup.core.key.Key;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.flink.api.common.state.BroadcastState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.runtime.state.OperatorStateCheckpointOutputStream;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StatePartitionStreamProvider;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.jspecify.annotations.Nullable;

/** The whole table in each subtask's broadcast state. Held events are raw operator state. */
final class BroadcastHome implements Home {
  /** No key's name holds this, as each character of a name is a byte. */
  private static final char MARK = '\u0100';

  private static final String HEADER = MARK + "header";

  /** Partitions are what a rescale shares out. */
  private static final int EVENTS_A_PARTITION = 10_000;

  private final BroadcastState<String, byte[]> pages;
  private final boolean first;
  private final AtomicLong bytes = new AtomicLong();

  BroadcastHome(OperatorStateStore store, int subtask, MetricGroup metrics) throws Exception {
    pages =
        store.getBroadcastState(
            new MapStateDescriptor<>(
                "pages", Types.STRING, PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO));
    first = subtask == 0;
    pages
        .immutableEntries()
        .forEach(
            page -> bytes.addAndGet(page.getKey().equals(HEADER) ? 0 : page.getValue().length));
    metrics.gauge("currentTableBytes", bytes::get);
  }

  @Override
  public byte @Nullable [] get(Key key, long page) {
    return Home.unchecked(() -> pages.get(name(key, page)));
  }

  @Override
  public void put(Key key, long page, byte[] content) {
    bytes.addAndGet(content.length - size(key, page));
    Home.unchecked(() -> pages.put(name(key, page), content));
  }

  @Override
  public void remove(Key key, long page) {
    bytes.addAndGet(-size(key, page));
    Home.unchecked(() -> pages.remove(name(key, page)));
  }

  @Override
  public List<Key> keys(Predicate<Key> test) {
    return StreamSupport.stream(Home.unchecked(pages::immutableEntries).spliterator(), false)
        .map(Map.Entry::getKey)
        .filter(name -> name.indexOf(MARK) < 0)
        .map(Home::key)
        .filter(test)
        .toList();
  }

  @Override
  public int groupOf(Key key) {
    return 0;
  }

  @Override
  public boolean reportsRows() {
    return first;
  }

  @Override
  public void save(StateSnapshotContext context, byte[] header, HeldEvents held) throws Exception {
    pages.put(HEADER, header);
    if (held.count() == 0) {
      return;
    }
    OperatorStateCheckpointOutputStream raw = context.getRawOperatorStateOutput();
    var out = new DataOutputStream(new BufferedOutputStream(raw));
    var written = new AtomicLong();
    raw.startNewPartition();
    held.forEach(
        event -> {
          Home.writeEvent(event, out);
          if (written.incrementAndGet() % EVENTS_A_PARTITION == 0) {
            endPartition(out);
            raw.startNewPartition();
          }
        });
    endPartition(out);
  }

  @Override
  public List<byte[]> restore(StateInitializationContext context, Held.Sink held) throws Exception {
    for (StatePartitionStreamProvider partition : context.getRawOperatorStateInputs()) {
      Home.readEvents(new DataInputStream(new BufferedInputStream(partition.getStream())), held);
    }
    return Stream.ofNullable(pages.get(HEADER)).toList();
  }

  private static void endPartition(DataOutputStream out) throws IOException {
    out.writeBoolean(false);
    out.flush();
  }

  private long size(Key key, long page) {
    byte[] content = get(key, page);
    return content == null ? 0 : content.length;
  }

  private static String name(Key key, long page) {
    return page == HEAD ? Home.name(key) : Home.name(key) + MARK + page;
  }
}
