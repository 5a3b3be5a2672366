package io.flinklookup.connector.datastream;

import io.flinklookup.connector.live.TableFeed;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.live.LiveRow;
import io.flinklookup.core.live.SequencedRows;
import io.flinklookup.core.live.TableMessage;
import io.flinklookup.core.match.Matching;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.util.function.SerializableFunction;
import org.jspecify.annotations.Nullable;

/** How the elements of a user's stream make a table. Copies of it are changed; this one is not. */
final class StreamRows<R> implements TableFeed<R> {
  private static final long serialVersionUID = 1L;

  final TypeSerializer<R> serializer;
  final SerializableFunction<R, ?> key;
  final SerializableFunction<R, Instant> effective;
  final @Nullable SerializableFunction<R, Boolean> isEnd;
  @Nullable SerializableFunction<R, Boolean> deleted;
  @Nullable SerializableFunction<R, @Nullable Instant> until;
  @Nullable SerializableFunction<R, Long> sequence;
  @Nullable SerializableFunction<R, @Nullable Instant> marker;
  Duration delay = Duration.ZERO;
  Matching matching = Matching.PLAIN;

  StreamRows(
      TypeSerializer<R> serializer,
      SerializableFunction<R, ?> key,
      SerializableFunction<R, Instant> effective,
      @Nullable SerializableFunction<R, Boolean> isEnd) {
    this.serializer = serializer;
    this.key = key;
    this.effective = effective;
    this.isEnd = isEnd;
  }

  StreamRows<R> copy() {
    var copy = new StreamRows<>(serializer, key, effective, isEnd);
    copy.deleted = deleted;
    copy.until = until;
    copy.sequence = sequence;
    copy.marker = marker;
    copy.delay = delay;
    copy.matching = matching;
    return copy;
  }

  @Override
  public void translate(R element, Consumer<TableMessage> out) throws IOException {
    Instant through = marker == null ? null : marker.apply(element);
    if (isEnd != null && isEnd.apply(element)) {
      out.accept(new TableMessage.SnapshotEnd(effectiveOf(element), 0));
      out.accept(new TableMessage.Complete(effectiveOf(element)));
    } else if (through == null) {
      out.accept(row(element));
    }
    if (through != null) {
      out.accept(new TableMessage.Complete(Times.of(through)));
    }
  }

  @Override
  public boolean isWholeAtItsEnd() {
    return true;
  }

  private TableMessage.Put row(R element) throws IOException {
    Key rowKey;
    try {
      Key given = Key.ofValue(key.apply(element));
      if (given == null) {
        throw refusal(element, "has no key");
      }
      rowKey = matching.stored(given);
    } catch (BadValueException e) {
      throw refusal(element, "has a bad key (" + e.reason() + ")");
    }
    long start = effectiveOf(element);
    boolean deletion = deleted != null && deleted.apply(element);
    Instant end = until == null || deletion ? null : until.apply(element);
    if (end != null && Times.of(end) < start) {
      throw refusal(element, "ends before its effective time");
    }
    var bytes = new DataOutputSerializer(64);
    serializer.serialize(element, bytes);
    LiveRow row =
        SequencedRows.row(
            sequence == null ? 0 : sequence.apply(element),
            new Slice(bytes.getSharedBuffer(), 0, bytes.length()));
    return new TableMessage.Put(
        rowKey,
        new Version<>(
            start, end == null ? Times.FOREVER : Times.of(end), deletion, Times.NONE, row));
  }

  @Override
  public long completeThroughWatermark(long millis) {
    long time = Times.endOfMilli(millis);
    return marker != null || time == Times.NONE ? Times.NONE : Times.plus(time, -delay.toNanos());
  }

  private long effectiveOf(R element) {
    Instant time = effective.apply(element);
    if (time == null) {
      throw refusal(element, "has no effective time");
    }
    return Times.of(time);
  }

  private RuntimeException refusal(R element, String fault) {
    return new SuppressRestartsException(
        new InputException(
            "a row of a lookup table " + fault + "; mend it or filter it out: " + element));
  }
}
