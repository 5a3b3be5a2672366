package io.flinklookup.connector.live;

import io.flinklookup.connector.hold.RawEvents;
import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.live.TableProgress;
import java.io.IOException;
import java.io.Serializable;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshotSerializationUtil;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/**
 * What a live lookup stores besides pages and events: the table's progress, and the types that its
 * bytes were written with, which Flink cannot check because it sees only the bytes.
 */
final class LookupHeader implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int VERSION = 1;

  private final TypeSerializer<?> events;
  private final TypeSerializer<?> rows;

  LookupHeader(TypeSerializer<?> events, TypeSerializer<?> rows) {
    this.events = events;
    this.rows = rows;
  }

  byte[] write(TableProgress progress) throws IOException {
    var out = new DataOutputSerializer(256);
    out.writeInt(VERSION);
    TypeSerializerSnapshotSerializationUtil.writeSerializerSnapshot(
        out, events.snapshotConfiguration());
    TypeSerializerSnapshotSerializationUtil.writeSerializerSnapshot(
        out, rows.snapshotConfiguration());
    progress.write(out);
    return out.getCopyOfBuffer();
  }

  /**
   * Pass {@code holdsEvents} if events were stored with it; if not, their type is free to change.
   */
  TableProgress read(byte[] bytes, boolean holdsEvents, ClassLoader classes) throws IOException {
    var in = new DataInputDeserializer(bytes);
    Stored.requireVersion(in.readInt(), VERSION, "live tables");
    if (!RawEvents.isUnchanged(events, in, classes) && holdsEvents) {
      throw RawEvents.typeHasChanged();
    }
    if (!RawEvents.isUnchanged(rows, in, classes)) {
      throw new IOException(
          "the type of the table's rows has changed; give the lookup and the table's source new uids, so that the table is read afresh");
    }
    return TableProgress.read(in);
  }
}
