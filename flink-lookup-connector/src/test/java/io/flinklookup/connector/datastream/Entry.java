package io.flinklookup.connector.datastream;

import io.flinklookup.core.table.History;
import java.io.Serializable;
import java.time.Instant;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.function.SerializableFunction;

/** An element of a table's stream. Times are seconds. */
public record Entry(Kind kind, String key, long time, Long until, String value, long sequence)
    implements Serializable {
  public enum Kind {
    ROW,
    DELETION,
    SNAPSHOT_END,
    MARKER
  }

  static Entry row(String key, long time, String value) {
    return new Entry(Kind.ROW, key, time, null, value, 0);
  }

  static Entry of(Kind kind, long time) {
    return new Entry(kind, null, time, null, null, 0);
  }

  Instant effective() {
    return Instant.ofEpochSecond(time);
  }

  Instant end() {
    return until == null ? null : Instant.ofEpochSecond(until);
  }

  Instant marker() {
    return kind == Kind.MARKER ? effective() : null;
  }

  static StreamTable<Entry> table(DataStream<Entry> rows, History history) {
    return table(rows, history, Entry::key);
  }

  static StreamTable<Entry> table(
      DataStream<Entry> rows, History history, SerializableFunction<Entry, ?> key) {
    return history == History.SNAPSHOTS
        ? LookupTable.snapshots(
                rows, key, Entry::effective, entry -> entry.kind() == Kind.SNAPSHOT_END)
            .sequence(Entry::sequence)
        : LookupTable.changes(rows, key, Entry::effective)
            .deletedWhen(entry -> entry.kind() == Kind.DELETION)
            .until(Entry::end)
            .sequence(Entry::sequence);
  }
}
