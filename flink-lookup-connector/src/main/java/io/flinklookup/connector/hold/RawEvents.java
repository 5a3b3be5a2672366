package io.flinklookup.connector.hold;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.hold.Held;
import io.flinklookup.core.hold.HeldEvents;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshotSerializationUtil;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.runtime.state.KeyGroupStatePartitionStreamProvider;
import org.apache.flink.runtime.state.KeyedStateCheckpointOutputStream;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;

/** Held events in raw state. A true stands before each, and a false after the last. */
public final class RawEvents {
  private RawEvents() {}

  public static void write(Held held, DataOutputStream out) throws IOException {
    out.writeBoolean(true);
    held.write(out);
  }

  public static void end(DataOutputStream out) throws IOException {
    out.writeBoolean(false);
    out.flush();
  }

  public static void read(DataInputStream in, Held.Sink sink) throws IOException {
    while (in.readBoolean()) {
      sink.accept(Held.read(in));
    }
  }

  /**
   * Writes the header and its own events into each key group, so that a rescale moves them with
   * their keys.
   */
  public static void saveByGroup(StateSnapshotContext context, byte[] header, HeldEvents held)
      throws Exception {
    KeyedStateCheckpointOutputStream raw = context.getRawKeyedOperatorStateOutput();
    var out = new DataOutputStream(new BufferedOutputStream(raw));
    try (HeldEvents byGroup = held.byGroup()) {
      for (int group : raw.getKeyGroupList()) {
        raw.startNewKeyGroup(group);
        Stored.writeBytes(Slice.of(header), out);
        byGroup.releaseThrough(group, event -> write(event, out));
        end(out);
      }
    }
  }

  /** Passes on the events of this subtask's key groups, and returns their headers. */
  public static List<byte[]> restoreByGroup(StateInitializationContext context, Held.Sink held)
      throws IOException {
    Set<Slice> headers = new HashSet<>();
    for (KeyGroupStatePartitionStreamProvider group : context.getRawKeyedStateInputs()) {
      var in = new DataInputStream(new BufferedInputStream(group.getStream()));
      headers.add(Slice.of(Stored.readBytes(in)));
      read(in, held);
    }
    return headers.stream().map(Slice::copy).toList();
  }

  /** Whether bytes that were written with the stored serializer can be read with this one. */
  public static <T> boolean isUnchanged(
      TypeSerializer<T> now, DataInputView stored, ClassLoader classes) throws IOException {
    TypeSerializerSnapshot<T> before =
        TypeSerializerSnapshotSerializationUtil.readSerializerSnapshot(stored, classes);
    return now.snapshotConfiguration().resolveSchemaCompatibility(before).isCompatibleAsIs();
  }

  public static IOException typeHasChanged() {
    return new IOException(
        "the events' type has changed, and the savepoint holds events of the old one; take a savepoint while none are held");
  }
}
