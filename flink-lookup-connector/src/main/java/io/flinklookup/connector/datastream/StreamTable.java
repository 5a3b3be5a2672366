package io.flinklookup.connector.datastream;

import io.flinklookup.connector.hold.Modes;
import io.flinklookup.connector.live.LiveGraphs;
import io.flinklookup.connector.live.LiveLookup;
import io.flinklookup.connector.live.LiveRules;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.live.LiveRow;
import io.flinklookup.core.live.SequencedRows;
import io.flinklookup.core.match.Match;
import io.flinklookup.core.resolver.Route;
import io.flinklookup.core.table.History;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.Preconditions;
import org.apache.flink.util.function.SerializableFunction;
import org.jspecify.annotations.Nullable;

/**
 * A table whose rows come from a stream, in any order.
 *
 * <p>It is complete through the least watermark of the stream's subtasks, so the stream's
 * timestamps must be its rows' effective times; or, with {@link #completeThrough}, through its
 * markers; or for all time, once a bounded stream has ended. Idleness never counts.
 *
 * @param <R> the type of its rows
 */
public final class StreamTable<R> extends LookupTable<R> {
  /** Where a live table is kept. */
  public enum Placement {
    /** Whole, in the heap of every subtask. Events are not shuffled. */
    BROADCAST,
    /** In keyed state, which with RocksDB may be larger than memory. Events are shuffled by key. */
    KEYED
  }

  private final DataStream<R> stream;
  private final StreamRows<R> rows;
  private final @Nullable Duration retention;
  private final Placement placement;

  private StreamTable(
      DataStream<R> stream, StreamRows<R> rows, @Nullable Duration retention, Placement placement) {
    this.stream = stream;
    this.rows = rows;
    this.retention = retention;
    this.placement = placement;
  }

  static <R> StreamTable<R> of(
      DataStream<R> stream,
      SerializableFunction<R, ?> key,
      SerializableFunction<R, Instant> effective,
      @Nullable SerializableFunction<R, Boolean> isEnd) {
    Preconditions.checkArgument(
        isEnd == null || stream.getParallelism() == 1,
        "A stream of snapshots needs parallelism 1, so that each end follows its rows");
    TypeSerializer<R> serializer =
        stream.getType().createSerializer(stream.getExecutionConfig().getSerializerConfig());
    return new StreamTable<>(
        stream, new StreamRows<>(serializer, key, effective, isEnd), null, Placement.BROADCAST);
  }

  /** Marks the rows that end their key, and all its earlier rows, at their effective time. */
  public StreamTable<R> deletedWhen(SerializableFunction<R, Boolean> isDeletion) {
    requireChanges("deletedWhen");
    return with(copy -> copy.deleted = isDeletion);
  }

  /**
   * Gives rows an end, exclusive; null is open. Of the rows that hold, the latest to start answers.
   */
  public StreamTable<R> until(SerializableFunction<R, @Nullable Instant> end) {
    requireChanges("until");
    return with(copy -> copy.until = end);
  }

  /**
   * Settles rows with the same key and effective time: the highest counts. Where that does not
   * settle it, the rows' content does, and never their arrival.
   */
  public StreamTable<R> sequence(SerializableFunction<R, Long> sequence) {
    return with(copy -> copy.sequence = sequence);
  }

  /**
   * Takes completeness from markers in place of watermarks. Each subtask of the stream must send
   * its own.
   *
   * @param marker for a marker, the time at or before which no further row takes effect; for a row,
   *     null
   */
  public StreamTable<R> completeThrough(SerializableFunction<R, @Nullable Instant> marker) {
    return with(copy -> copy.marker = marker);
  }

  /** How far behind the watermark a row's effective time may still be. Default: none. */
  public StreamTable<R> delay(Duration delay) {
    return with(copy -> copy.delay = LookupSettings.notNegative(delay, "delay"));
  }

  /**
   * Keeps only this much history behind the events' watermark, and behind that what a past offset
   * needs. Rows that still hold are never dropped; an older lookup is {@code expired}. Default:
   * all.
   */
  public StreamTable<R> retention(Duration history) {
    return new StreamTable<>(
        stream, rows, LookupSettings.notNegative(history, "retention"), placement);
  }

  /** What its keys are. That of a range is a list of its two bounds. Default: exact. */
  public StreamTable<R> match(Match match) {
    return with(copy -> copy.matching = copy.matching.with(match));
  }

  /** Has keys match in any letter case, whatever the locale. */
  public StreamTable<R> ignoreCase() {
    return with(copy -> copy.matching = copy.matching.ignoringCase());
  }

  /** Has keys match whatever spaces stand around them. */
  public StreamTable<R> trim() {
    return with(copy -> copy.matching = copy.matching.trimming());
  }

  /** Keeps the number 7 apart from the text {@code "7"}. */
  public StreamTable<R> strictTypes() {
    return with(copy -> copy.matching = copy.matching.withStrictTypes());
  }

  /** Default: {@link Placement#BROADCAST}, which BATCH mode always uses. */
  public StreamTable<R> placement(Placement where) {
    return new StreamTable<>(stream, rows, retention, where);
  }

  @Override
  <T, O> SingleOutputStreamOperator<O> attach(
      LookupSettings<T> lookup, LookupJoin<T, R, O> join, TypeInformation<O> type) {
    Preconditions.checkState(
        !lookup.options().waitsForEver(),
        "On a live table, a lookup forward or nearest needs maxAge, which is how long it waits");
    Preconditions.checkState(
        placement == Placement.BROADCAST
            || (rows.matching.isExact() && !lookup.each && !lookup.bits),
        "A keyed table can be asked only for one exact key of each event; broadcast it");
    String name = stream.getTransformation().getName();
    // All of a bounded table is its first load.
    Duration patience =
        Modes.isBounded(stream)
            ? null
            : lookup.maxWait.plus(rows.delay).plusNanos(lookup.options().reach());
    var live =
        new LiveRules(
            name,
            rows.isEnd == null ? History.CHANGES : History.SNAPSHOTS,
            rows.matching,
            new SequencedRows(),
            patience,
            lookup.stale,
            retention,
            lookup.heldHeapBytes);

    return LiveGraphs.add(
        new LiveGraphs.Inputs<>(
            lookup.events, stream, rows, placement == Placement.KEYED, lookup.uid),
        new LiveLookup<>(
            lookup.parts(
                Route.to(new Route.Stop(name, null, List.of())),
                new Decoder<>(rows.serializer),
                join),
            live,
            Times.of(Instant.now()),
            List.of(),
            false),
        type);
  }

  private StreamTable<R> with(Consumer<StreamRows<R>> change) {
    StreamRows<R> copy = rows.copy();
    change.accept(copy);
    return new StreamTable<>(stream, copy, retention, placement);
  }

  private void requireChanges(String setting) {
    Preconditions.checkState(
        rows.isEnd == null,
        "%s has no place in snapshots, where a key ends by being absent",
        setting);
  }

  /** Each hit gets a row of its own, so a user's function may keep or change it. */
  private record Decoder<R>(TypeSerializer<R> serializer) implements ValueAccessor.RowReader<R> {
    @Override
    public R read(String table, Object stored) {
      Slice bytes = SequencedRows.element((LiveRow) stored);
      try {
        return serializer.deserialize(
            new DataInputDeserializer(bytes.array(), bytes.from(), bytes.length()));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
