package io.flinklookup.connector.live;

import io.flinklookup.connector.hold.RawEvents;
import io.flinklookup.connector.serial.PagesSerializer;
import io.flinklookup.core.hold.Held;
import io.flinklookup.core.hold.HeldEvents;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.live.HeapPages;
import io.flinklookup.core.live.PageStore;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.flink.api.common.state.BroadcastState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.runtime.state.OperatorStateCheckpointOutputStream;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StatePartitionStreamProvider;
import org.apache.flink.runtime.state.StateSnapshotContext;

/** The whole table in each subtask's broadcast state. Held events are raw operator state. */
final class BroadcastHome implements Home {
  /** Each of the two states has this one entry. */
  private static final String ONLY = "";

  /** Partitions are what a rescale shares out. */
  private static final int EVENTS_A_PARTITION = 10_000;

  private final BroadcastState<String, byte[]> headers;
  private final HeapPages pages;
  private final boolean first;

  BroadcastHome(OperatorStateStore store, int subtask, MetricGroup metrics) throws Exception {
    headers =
        store.getBroadcastState(
            new MapStateDescriptor<>(
                "header", Types.STRING, PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO));
    BroadcastState<String, HeapPages> state =
        store.getBroadcastState(
            new MapStateDescriptor<>("pages", StringSerializer.INSTANCE, new PagesSerializer()));
    pages = Objects.requireNonNullElseGet(state.get(ONLY), HeapPages::new);
    state.put(ONLY, pages);
    first = subtask == 0;
    metrics.gauge("currentTableBytes", pages::bytes);
  }

  @Override
  public PageStore pages() {
    return pages;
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
    headers.put(ONLY, header);
    if (held.count() == 0) {
      return;
    }
    OperatorStateCheckpointOutputStream raw = context.getRawOperatorStateOutput();
    var out = new DataOutputStream(new BufferedOutputStream(raw));
    var written = new AtomicLong();
    raw.startNewPartition();
    held.forEach(
        event -> {
          RawEvents.write(event, out);
          if (written.incrementAndGet() % EVENTS_A_PARTITION == 0) {
            RawEvents.end(out);
            raw.startNewPartition();
          }
        });
    RawEvents.end(out);
  }

  @Override
  public List<byte[]> restore(StateInitializationContext context, Held.Sink held) throws Exception {
    for (StatePartitionStreamProvider partition : context.getRawOperatorStateInputs()) {
      RawEvents.read(new DataInputStream(new BufferedInputStream(partition.getStream())), held);
    }
    return Stream.ofNullable(headers.get(ONLY)).toList();
  }
}
