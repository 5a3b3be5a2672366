package io.flinklookup.core.dedup;

import io.flinklookup.core.file.Position;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.read.LineNumbers;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.step.Count;
import io.flinklookup.core.step.EventReader;
import io.flinklookup.core.step.Tally;
import io.flinklookup.core.time.Times;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Judges batches of events. In order of time, the two orders have the same rule, so {@code
 * event-time} only has events held, and judged when they come back sorted.
 *
 * @param <B> a batch of events
 * @param <O> what the step emits
 */
public final class DedupStep<B, O> {
  /**
   * How the step reaches events. A null part of a key equals any other null.
   *
   * @param <B> a batch of events
   * @param <O> what the step emits
   */
  public interface Events<B, O> extends EventReader<B, O> {
    @Override
    Key key(B events, int index);

    /** The event goes on, now or at {@link #finish}. */
    void pass(B events, int index, Consumer<O> out);
  }

  /**
   * Where the step's results go.
   *
   * @param <B> a batch of events
   * @param <O> what the step emits
   */
  public interface Output<B, O> extends Consumer<O> {
    /** What follows is about this event. */
    void turnTo(B events, int index);

    void reject(B alone, Verdict verdict);

    /** The verdict costs something, so it is made only when asked for. */
    void duplicate(B events, int index, Supplier<Verdict> verdict);

    void hold(B events, int index, Key key, long time);
  }

  private final DedupRules rules;
  private final Events<B, O> reader;
  private final Memory memory;
  private final Tally tally;
  private final LineNumbers lineNumbers;
  private final Output<B, O> out;
  private long lateThrough = Times.NONE;

  public DedupStep(
      DedupRules rules,
      Events<B, O> reader,
      Memory memory,
      Tally tally,
      LineNumbers lineNumbers,
      Output<B, O> out) {
    this.rules = rules;
    this.reader = reader;
    this.memory = memory;
    this.tally = tally;
    this.lineNumbers = lineNumbers;
    this.out = out;
  }

  public long lateThrough() {
    return lateThrough;
  }

  /**
   * Events through this time can no longer be judged. Call it once those that were held have been.
   */
  public void closeThrough(long time) {
    lateThrough = Math.max(lateThrough, time);
    memory.advance(lateThrough);
  }

  /** Takes new events. Pass the time of the clock, in nanoseconds. */
  public void arrive(B events, long now) {
    run(events, now, rules.sorts());
  }

  /** Takes events that were held, in order of time. */
  public void judge(B events) {
    run(events, Times.NONE, false);
  }

  private void run(B events, long now, boolean holds) {
    @Nullable Key[] keys = new Key[reader.size(events)];
    long[] times = new long[keys.length];
    for (int i = 0; i < keys.length; i++) {
      read(events, i, now, keys, times);
    }
    if (!holds) {
      memory.prefetch(keys);
    }
    for (int i = 0; i < keys.length; i++) {
      Key key = keys[i];
      out.turnTo(events, i);
      if (key != null && holds) {
        out.hold(events, i, key, times[i]);
      }
      if (key != null && !holds && passes(events, i, key, times[i])) {
        reader.pass(events, i, out);
      } else {
        reader.remove(events, i);
      }
    }
    reader.finish(events, out);
    memory.clearNext();
  }

  /** Leaves the key null if the event is rejected. */
  private void read(B events, int index, long now, @Nullable Key[] keys, long[] times) {
    Key key = null;
    try {
      key = reader.key(events, index);
      boolean byClock = rules.clock() == DedupRules.Clock.PROCESSING;
      // A clock that is set back must not make events late.
      long time = byClock ? Math.max(now, lateThrough) : reader.time(events, index);
      if (time == Times.NONE) {
        reject(events, index, Outcome.NO_TIME, key, time, null);
      } else if (time <= lateThrough && !byClock && now != Times.NONE) {
        reject(
            events,
            index,
            Outcome.LATE,
            key,
            time,
            "events through " + Times.format(lateThrough) + " had been judged");
      } else {
        keys[index] = key;
        times[index] = time;
      }
    } catch (BadValueException e) {
      reject(
          events,
          index,
          key == null ? Outcome.BAD_KEY : Outcome.BAD_TIME,
          key,
          Times.NONE,
          e.reason());
    }
  }

  private boolean passes(B events, int index, Key key, long time) {
    if (rules.sorts()) {
      memory.advance(time);
    }
    if (memory.admit(key, time)) {
      tally.add(Count.PASSED, 1);
      return true;
    }
    tally.add(Count.DUPLICATES, 1);
    if (key.isAllNull()) {
      tally.add(Count.KEYLESS_DUPLICATES, 1);
    }
    out.duplicate(
        events,
        index,
        () -> new Verdict(rules.step(), null, key, time, null, source(events, index)));
    return false;
  }

  private void reject(
      B events, int index, Outcome error, @Nullable Key key, long time, @Nullable String detail) {
    var verdict = new Verdict(rules.step(), error, key, time, detail, source(events, index));
    tally.add(error, 1);
    out.turnTo(events, index);
    if (rules.onError().rejects(tally, verdict::describe)) {
      out.reject(reader.detach(events, index), verdict);
    }
  }

  private @Nullable String source(B events, int index) {
    Position position = reader.position(events, index);
    return position == null ? null : lineNumbers.describe(position);
  }
}
