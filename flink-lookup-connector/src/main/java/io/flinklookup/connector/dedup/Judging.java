package io.flinklookup.connector.dedup;

import static java.util.Objects.requireNonNull;

import io.flinklookup.connector.batch.EventForm;
import io.flinklookup.connector.operator.Stamping;
import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.dedup.DedupRules;
import io.flinklookup.core.dedup.Deduplicator;
import io.flinklookup.core.dedup.Verdict;
import io.flinklookup.core.file.Position;
import io.flinklookup.core.hold.Held;
import io.flinklookup.core.hold.HeldEvents;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.read.LineNumbers;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.step.Tally;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/**
 * Has the entries of parcels judged, and sends each to an operator's outputs, or to the held
 * events.
 *
 * @param <I> a record of the stream
 * @param <B> a batch of events
 */
final class Judging<I, B> extends Stamping<B, I> {
  private static final int EVENTS_AT_ONCE = 128;

  private final DedupParts<I, B> parts;
  private final Deduplicator rule;
  private final HeldEvents held;
  private final Tally tally;
  private final LineNumbers lineNumbers = new LineNumbers(new FlinkStorage());
  private final Consumer<B> pass = this::pass;

  /** Decodes those that do not pass, while the step's own form gathers those that do. */
  private final EventForm<I, B> singles;

  private final Held[] due = new Held[EVENTS_AT_ONCE];
  private final Key[] keys = new Key[EVENTS_AT_ONCE];
  private final long[] times = new long[EVENTS_AT_ONCE];
  private int count;

  Judging(
      DedupParts<I, B> parts,
      Deduplicator rule,
      HeldEvents held,
      Tally tally,
      Output<StreamRecord<I>> output) {
    super(parts.form(), output);
    this.parts = parts;
    this.rule = rule;
    this.held = held;
    this.tally = tally;
    this.singles = parts.form().duplicate();
  }

  /** Pass the time of the clock, in nanoseconds. */
  void arrive(Held entry, long now) throws IOException {
    boolean byClock = parts.rules().clock() == DedupRules.Clock.PROCESSING;
    if (entry.needs() == Times.NONE || (!byClock && entry.needs() <= rule.lateThrough())) {
      decode(entry, this::reject);
    } else if (parts.rules().sorts()) {
      held.add(
          new Held(entry.needs(), entry.timestamp(), entry.group(), Slice.of(entry.event().copy())),
          0);
    } else {
      // A clock that is set back must not take an event to where keys are forgotten.
      add(entry, byClock ? Math.max(now, rule.lateThrough()) : entry.needs());
    }
  }

  /** Judges the held events through this time. */
  void release(long time) throws IOException {
    held.releaseThrough(time, entry -> add(entry, entry.needs()));
    flush();
  }

  void flush() throws IOException {
    judge();
    parts.form().flush(pass);
  }

  private void add(Held entry, long time) throws IOException {
    due[count] = entry;
    keys[count] = Parcel.keyOf(entry);
    times[count++] = time;
    if (count == EVENTS_AT_ONCE) {
      judge();
    }
  }

  private void judge() throws IOException {
    boolean[] passes = rule.judge(keys, times, count);
    count = 0;
    for (int i = 0; i < passes.length; i++) {
      if (passes[i]) {
        parts.form().read(Parcel.eventOf(due[i]), due[i].timestamp(), pass);
      } else if (parts.reports().wantsDuplicates()) {
        Key key = keys[i];
        long time = times[i];
        decode(
            due[i],
            alone -> parts.reports().duplicate(alone, verdict(alone, null, key, time, null), this));
      }
    }
  }

  private void pass(B events) {
    for (int i = 0; i < parts.events().size(events); i++) {
      turnTo(events, i);
      parts.events().pass(events, i, this);
    }
    parts.events().finish(events, this);
  }

  /** Reading the event again shows what is wrong with it. */
  private void reject(B alone) {
    Verdict verdict = Verdict.ofUnfit(parts.rules(), parts.events(), alone, 0, sourceOf(alone));
    if (verdict == null) {
      verdict =
          verdict(
              alone,
              Outcome.LATE,
              parts.events().key(alone, 0),
              parts.events().time(alone, 0),
              "events through " + Times.format(rule.lateThrough()) + " had been judged");
    }
    tally.add(requireNonNull(verdict.error()), 1);
    if (parts.rules().onError().rejects(tally, verdict::describe)) {
      parts.reports().reject(alone, verdict, this);
    }
  }

  private Verdict verdict(
      B alone, @Nullable Outcome error, @Nullable Key key, long time, @Nullable String detail) {
    return new Verdict(parts.rules().step(), error, key, time, detail, sourceOf(alone));
  }

  private @Nullable String sourceOf(B alone) {
    Position position = parts.events().position(alone, 0);
    return position == null ? null : lineNumbers.describe(position);
  }

  private void decode(Held entry, Consumer<B> report) throws IOException {
    Consumer<B> stamped =
        alone ->
            during(
                () -> {
                  turnTo(alone, 0);
                  report.accept(alone);
                });
    singles.read(Parcel.eventOf(entry), entry.timestamp(), stamped);
    singles.flush(stamped);
  }
}
