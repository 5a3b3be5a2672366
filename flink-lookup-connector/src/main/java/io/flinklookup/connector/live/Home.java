package io.flinklookup.connector.live;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.hold.Held;
import io.flinklookup.core.hold.HeldEvents;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.live.PageStore;
import java.util.List;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;

/** Where a live lookup's table and held events are kept, and how they get into checkpoints. */
interface Home {
  PageStore pages();

  /** The share of the state that an event with this key belongs to. */
  int groupOf(Key key);

  /** Whether this subtask reports on the rows it gets; where all get every row, one does. */
  boolean reportsRows();

  void save(StateSnapshotContext context, byte[] header, HeldEvents held) throws Exception;

  /**
   * Passes on the held events, and returns the headers that were saved with this subtask's share.
   */
  List<byte[]> restore(StateInitializationContext context, Held.Sink held) throws Exception;

  /** Called once. */
  default void close() {}

  /** A key as Flink's state and partitioning know it. */
  static String name(Key key) {
    Slice bytes = key.bytes();
    return new String(bytes.array(), bytes.from(), bytes.length(), ISO_8859_1);
  }

  static Key key(String name) {
    return Key.fromBytes(Slice.of(name.getBytes(ISO_8859_1)));
  }
}
