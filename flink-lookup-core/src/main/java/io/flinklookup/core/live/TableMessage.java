package io.flinklookup.core.live;

import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.ByteCursor;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.table.Version;

/** What a table's source sends to the lookups, besides how far it is complete. */
public sealed interface TableMessage {
  /** Decides where a keyed lookup gets the message. */
  Key key();

  /** A version of a key. */
  record Put(Key key, Version<LiveRow> version) implements TableMessage {}

  /**
   * All rows of a snapshot have been sent.
   *
   * @param first true in one of the copies that go to a keyed lookup
   */
  record SnapshotEnd(Key key, long time, boolean first) implements TableMessage {}

  /** The sized key, a time, a kind (0 for a row, or else 1 + first), and then any row. */
  default byte[] encode() {
    var out = new ByteBuilder();
    out.writeSized(key().bytes());
    if (this instanceof Put put) {
      out.writeLong(put.version().effective());
      out.write(0);
      LiveRow.write(put.version(), out);
    } else if (this instanceof SnapshotEnd end) {
      out.writeLong(end.time());
      out.write(end.first() ? 2 : 1);
    }
    return out.slice().copy();
  }

  static TableMessage decode(byte[] message) {
    var in = new ByteCursor(message, 0);
    Key key = Key.fromBytes(in.readSized());
    long time = in.readLong();
    long kind = in.readVarLong();
    return kind == 0
        ? new Put(key, LiveRow.read(message, in.position(), time))
        : new SnapshotEnd(key, time, kind == 2);
  }
}
