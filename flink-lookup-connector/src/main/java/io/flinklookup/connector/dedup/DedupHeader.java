package io.flinklookup.connector.dedup;

import io.flinklookup.connector.hold.RawEvents;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.dedup.DedupRules;
import io.flinklookup.core.hold.Held;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshotSerializationUtil;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.runtime.execution.SuppressRestartsException;

/**
 * What a dedup step stores besides keys and events. A function cannot be compared with an earlier
 * one, so it keeps one event with the key that it gave, and a restore must give the same.
 *
 * @param <B> a batch of events
 */
final class DedupHeader<B> {
  private static final int VERSION = 1;

  private final DedupParts<?, B> parts;
  private final boolean inHeap;
  private byte[] sample = new byte[0];
  private Key sampleKey = Key.EMPTY;
  private boolean sampleIsRecent;

  DedupHeader(DedupParts<?, B> parts, boolean inHeap) {
    this.parts = parts;
    this.inHeap = inHeap;
  }

  void offer(Held entry) {
    if (!sampleIsRecent && entry.needs() != Times.NONE) {
      sample = Parcel.eventOf(entry).copy();
      sampleKey = Parcel.keyOf(entry);
      sampleIsRecent = true;
    }
  }

  byte[] write(long lateThrough) throws IOException {
    sampleIsRecent = false;
    var out = new DataOutputSerializer(256);
    out.writeInt(VERSION);
    out.writeUTF(parts.keyName());
    out.writeBoolean(inHeap);
    out.writeBoolean(parts.rules().clock() == DedupRules.Clock.PROCESSING);
    out.writeLong(lateThrough);
    TypeSerializerSnapshotSerializationUtil.writeSerializerSnapshot(
        out, parts.form().serializer().snapshotConfiguration());
    Stored.writeBytes(Slice.of(sample), out);
    Stored.writeBytes(sampleKey.bytes(), out);
    return out.getCopyOfBuffer();
  }

  /**
   * Returns the time through which events were late. Pass {@code holdsEvents} if any were stored
   * with it.
   */
  long read(byte[] bytes, boolean holdsEvents, ClassLoader classes) throws IOException {
    var in = new DataInputDeserializer(bytes);
    Stored.requireVersion(in.readInt(), VERSION, "dedup keys");
    String keyName = in.readUTF();
    require(
        keyName.equals(parts.keyName()),
        "its key was " + keyName + " and is now " + parts.keyName());
    require(in.readBoolean() == inHeap, "its state backend has changed");
    require(
        in.readBoolean() == (parts.rules().clock() == DedupRules.Clock.PROCESSING),
        "its clock has changed");
    long lateThrough = in.readLong();
    if (RawEvents.isUnchanged(parts.form().serializer(), in, classes)) {
      check(Stored.readBytes(in), Key.fromBytes(Slice.of(Stored.readBytes(in))));
    } else if (holdsEvents) {
      throw RawEvents.typeHasChanged();
    }
    return lateThrough;
  }

  private void check(byte[] event, Key key) throws IOException {
    if (event.length > 0) {
      Consumer<B> compare =
          alone -> require(parts.events().key(alone, 0).equals(key), "its key has changed");
      parts.form().read(Slice.of(event), Held.NO_TIMESTAMP, compare);
      parts.form().flush(compare);
      sample = event;
      sampleKey = key;
    }
  }

  private void require(boolean condition, String change) {
    if (!condition) {
      throw new SuppressRestartsException(
          new InputException(
              "step `" + parts.rules().step() + "`",
              change
                  + ", so what the savepoint has seen no longer fits. To start it afresh, give it a new name or uid, and set "
                  + StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE.key()
                  + "; events that it holds are then lost"));
    }
  }
}
