package io.flinklookup.core.live;

import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.ByteCursor;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.table.Version;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What a table's source says. */
public sealed interface TableMessage {
  /** Decides where a keyed lookup gets the message. */
  default Key key() {
    return Key.EMPTY;
  }

  /** A version of a key. */
  record Put(Key key, Version<LiveRow> version) implements TableMessage {}

  /** A message for every share of a keyed table. */
  sealed interface Notice extends TableMessage {
    /** A copy for the share of this key; {@code first} is true for one of them. */
    Notice to(Key key, boolean first);
  }

  /** All rows of a snapshot have been sent. Its rows of earlier revisions no longer count. */
  record SnapshotEnd(Key key, long time, long revision, boolean first) implements Notice {
    public SnapshotEnd(long time, long revision) {
      this(Key.EMPTY, time, revision, true);
    }

    @Override
    public Notice to(Key key, boolean first) {
      return new SnapshotEnd(key, time, revision, first);
    }
  }

  /**
   * The times of all files that are refused. From each, answers are stale until the next snapshot.
   */
  record Doubts(Key key, NavigableSet<Long> times) implements Notice {
    @Override
    public Notice to(Key key, boolean first) {
      return new Doubts(key, times);
    }
  }

  /** No further row takes effect at or before the time. */
  record Complete(long time) implements TableMessage {}

  /**
   * A record that gave no row, or a whole file that was refused.
   *
   * @param message the place and the cause
   * @param text the record; null for a file
   */
  record Fault(String source, String message, @Nullable Slice text) implements TableMessage {}

  /** The sized key, a letter for the kind, and then what that kind holds. */
  default byte[] encode() {
    var out = new ByteBuilder();
    out.writeSized(key().bytes());
    if (this instanceof Put put) {
      out.write('P');
      out.writeLong(put.version().effective());
      LiveRow.write(put.version(), out);
    } else if (this instanceof SnapshotEnd end) {
      out.write('E');
      out.writeLong(end.time());
      out.writeLong(end.revision());
      out.write(end.first() ? 1 : 0);
    } else if (this instanceof Doubts doubts) {
      out.write('D');
      doubts.times().forEach(out::writeLong);
    } else if (this instanceof Complete complete) {
      out.write('C');
      out.writeLong(complete.time());
    } else if (this instanceof Fault fault) {
      out.write('F');
      out.writeSized(Slice.of(fault.source()));
      out.writeSized(Slice.of(fault.message()));
      Optional.ofNullable(fault.text()).ifPresent(out::writeSized);
    }
    return out.slice().copy();
  }

  static TableMessage decode(byte[] message) {
    var in = new ByteCursor(message, 0);
    Key key = Key.fromBytes(in.readSized());
    return switch ((char) in.readVarLong()) {
      case 'P' -> {
        long effective = in.readLong();
        yield new Put(key, LiveRow.read(message, in.position(), effective));
      }
      case 'E' -> new SnapshotEnd(key, in.readLong(), in.readLong(), in.readVarLong() == 1);
      case 'D' -> {
        var doubts = new Doubts(key, new TreeSet<>());
        while (in.position() < message.length) {
          doubts.times().add(in.readLong());
        }
        yield doubts;
      }
      case 'C' -> new Complete(in.readLong());
      case 'F' ->
          new Fault(
              in.readSized().toString(),
              in.readSized().toString(),
              in.position() < message.length ? in.readSized() : null);
      default -> throw new IllegalArgumentException("not a message of a table");
    };
  }
}
