package io.flinklookup.connector.dedup;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flinklookup.connector.operator.Stamping;
import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Words;
import io.flinklookup.core.dedup.DedupStep;
import io.flinklookup.core.dedup.Memory;
import io.flinklookup.core.dedup.Verdict;
import io.flinklookup.core.file.Position;
import io.flinklookup.core.hold.Held;
import io.flinklookup.core.hold.HeldEvents;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.read.LineNumbers;
import io.flinklookup.core.step.Tally;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Runs a dedup step on batches, and sends what it decides to an operator's outputs, or to the held
 * events.
 *
 * @param <I> a record of the stream
 * @param <B> a batch of events
 */
final class Judging<I, B> extends Stamping<B, I> implements DedupStep.Output<B, I> {
  private final DedupParts<I, B> parts;
  private final DedupStep<B, I> step;
  private final HeldEvents held;
  private final int shards;
  private final DataOutputSerializer written = new DataOutputSerializer(128);
  private final Consumer<B> judge;

  Judging(
      DedupParts<I, B> parts,
      Memory memory,
      int shards,
      HeldEvents held,
      Tally tally,
      Output<StreamRecord<I>> output) {
    super(parts.form(), output);
    this.parts = parts;
    this.step =
        new DedupStep<>(
            parts.rules(),
            parts.events(),
            memory,
            tally,
            new LineNumbers(new FlinkStorage()),
            this);
    this.held = held;
    this.shards = shards;
    this.judge = events -> during(() -> step.judge(events));
  }

  long lateThrough() {
    return step.lateThrough();
  }

  void restore(long lateThrough) {
    step.closeThrough(lateThrough);
  }

  void arrive(B events, long now) {
    during(() -> step.arrive(events, now));
  }

  /** Judges the held events through this time. No batch of new events may be open. */
  void release(long time) throws IOException {
    held.releaseThrough(
        time,
        event -> {
          Slice bytes = event.event();
          int rank = Words.getInt(bytes.array(), bytes.to() - Integer.BYTES);
          parts
              .form()
              .read(
                  new Held(
                      event.needs(),
                      event.timestamp(),
                      event.group(),
                      bytes.part(rank, bytes.length() - Integer.BYTES)),
                  judge);
        });
    parts.form().flush(judge);
  }

  void closeThrough(long time) throws IOException {
    release(time);
    step.closeThrough(time);
  }

  /**
   * Events of one time are ordered by their bytes, so the position comes first, and its length
   * last.
   */
  @Override
  public void hold(B events, int index, Key key, long time) {
    try {
      written.clear();
      Position position = parts.events().position(events, index);
      if (position != null) {
        written.write(position.origin().file().name().getBytes(UTF_8));
        written.write(0);
        written.writeLong(position.offset());
      }
      int rank = written.length();
      parts.form().write(events, index, written);
      written.writeInt(Integer.reverseBytes(rank));
      held.add(
          new Held(
              time,
              parts.form().watermarkBound(events, index),
              Memory.shardOf(key, shards),
              Slice.of(written.getCopyOfBuffer())),
          0);
    } catch (IOException e) {
      throw new UncheckedIOException("An event could not be held", e);
    }
  }

  @Override
  public void reject(B alone, Verdict verdict) {
    parts.reports().reject(alone, verdict, this);
  }

  @Override
  public void duplicate(B events, int index, Supplier<Verdict> verdict) {
    parts.reports().duplicate(events, index, verdict, this);
  }
}
