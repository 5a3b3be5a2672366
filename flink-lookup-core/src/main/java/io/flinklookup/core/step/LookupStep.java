package io.flinklookup.core.step;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.file.Position;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.SparseLog;
import io.flinklookup.core.read.LineNumbers;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.resolver.Resolution;
import io.flinklookup.core.resolver.Search;
import io.flinklookup.core.time.Times;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Answers a batch of events, and sends each where the rules say. It goes through the batch in
 * phases (read, prefetch, resolve, write), so that the table's cache misses overlap.
 */
public final class LookupStep<B, O> implements Serializable {
  private static final long serialVersionUID = 1L;

  private final LookupRules rules;
  private final EventAccessor<B, O> accessor;

  private final Tally tally;
  private final LineNumbers lineNumbers;
  private final SparseLog missLog = new SparseLog();

  public LookupStep(
      LookupRules rules, EventAccessor<B, O> accessor, Tally tally, LineNumbers lineNumbers) {
    this.rules = rules;
    this.accessor = accessor;

    this.tally = tally;
    this.lineNumbers = lineNumbers;
  }

  /** Throws {@link InputException} where {@code on-miss} or {@code on-error} says to fail. */
  public void run(B events, Search search, StepOutput<B, O> out) {
    finish(ask(events, search), search, out);
  }

  /** Events that have been read and looked up. */
  public final class Asked {
    private final B events;
    private final @Nullable Key[] keys;
    private final long[] times;
    private final @Nullable Resolution<?>[] answers;

    private Asked(B events, int size) {
      this.events = events;
      this.keys = new Key[size];
      this.times = new long[size];
      Arrays.fill(times, Times.NONE);
      this.answers = new Resolution<?>[size];
    }

    public @Nullable Key key(int index) {
      return keys[index];
    }

    public long time(int index) {
      return times[index];
    }

    public Resolution<?> answer(int index) {
      return requireNonNull(answers[index]);
    }

    /** Looks those up again whose source had not answered. */
    public void askAgain(Search search) {
      for (int i = 0; i < answers.length; i++) {
        if (requireNonNull(answers[i]).outcome() == Outcome.SOURCE_ERROR) {
          answers[i] = search.find(keys[i], times[i], rules.options(), false);
        }
      }
    }
  }

  /** Looks the events up, and changes and counts nothing. */
  public Asked ask(B events, Search search) {
    var asked = new Asked(events, accessor.size(events));
    readKeys(events, asked.keys, asked.answers);
    if (search.needsEventTime(rules.options())) {
      readTimes(events, asked.times, asked.answers);
    }
    search.prefetch(asked.keys, asked.times, rules.options());
    resolve(search, asked.keys, asked.times, asked.answers);
    return asked;
  }

  /** Sends the events where their answers say. It throws as {@link #run} does. */
  public void finish(Asked asked, Search search, StepOutput<B, O> out) {
    route(asked.events, search, asked.keys, asked.times, asked.answers, out);
    accessor.finish(asked.events, out);
  }

  private void readKeys(B events, @Nullable Key[] keys, @Nullable Resolution<?>[] answers) {
    for (int i = 0; i < keys.length; i++) {
      try {
        keys[i] = accessor.key(events, i);
      } catch (BadValueException e) {
        answers[i] = Resolution.unreadable(Outcome.BAD_KEY, e.reason());
      }
    }
  }

  private void readTimes(B events, long[] times, @Nullable Resolution<?>[] answers) {
    for (int i = 0; i < times.length; i++) {
      try {
        times[i] = accessor.time(events, i);
      } catch (BadValueException e) {
        answers[i] = Resolution.unreadable(Outcome.BAD_TIME, e.reason());
      }
    }
  }

  private void resolve(
      Search search, @Nullable Key[] keys, long[] times, @Nullable Resolution<?>[] answers) {
    for (int i = 0; i < answers.length; i++) {
      if (answers[i] == null) {
        answers[i] = search.find(keys[i], times[i], rules.options(), false);
      }
    }
  }

  private void route(
      B events,
      Search search,
      @Nullable Key[] keys,
      long[] times,
      @Nullable Resolution<?>[] answers,
      StepOutput<B, O> out) {
    missLog.tick();
    for (int i = 0; i < answers.length; i++) {
      Resolution<?> answer = requireNonNull(answers[i]);
      out.turnTo(events, i);
      if (answer.outcome() == Outcome.INCOMPLETE) {
        Key key = requireNonNull(keys[i]);
        if (out.holds(events, i, key, rules.options().lastInstantNeeded(answer.lookupTime()))) {
          accessor.remove(events, i);
          continue;
        }
        answer =
            out.acceptsStale()
                ? search.find(key, times[i], rules.options(), true)
                : answer.because(out.whyIncomplete(search.completeThrough()));
      }
      tally.add(answer.outcome(), 1);
      if (answer.stale()) {
        noteStale(events, i, shown(keys[i]), answer, out);
      }
      if (answer.outcome() == Outcome.HIT || goesOn(events, i, keys[i], answer, out)) {
        accessor.write(events, i, answer, out);
      } else {
        accessor.remove(events, i);
      }
    }
  }

  private void noteStale(
      B events, int index, @Nullable Key key, Resolution<?> answer, StepOutput<B, O> out) {
    tally.add(Count.STALE, 1);
    if (answer.outcome() == Outcome.HIT) {
      out.audit(() -> new Finding(rules, key, answer, source(events, index)));
    }
  }

  /** Deals with a miss or an error, and tells whether the event stays in the stream. */
  private boolean goesOn(
      B events, int index, @Nullable Key whole, Resolution<?> answer, StepOutput<B, O> out) {
    // Of an array whose keys all missed, the first stands for the rest.
    Key key =
        answer.each() == null
            ? shown(whole)
            : answer.each().isEmpty() ? null : answer.each().get(0).key();
    Supplier<Finding> finding = () -> new Finding(rules, key, answer, source(events, index));
    if (key != null) {
      tally.addExample(answer.outcome(), key);
    }
    if (answer.outcome().isError()) {
      if (rules.onError().rejects(tally, () -> finding.get().toString())) {
        out.reject(accessor.detach(events, index), finding.get());
      }
      return false;
    }
    if (rules.onMiss() == OnMiss.FAIL) {
      throw new InputException(finding.get() + " (`on-miss` is fail)");
    }
    if (rules.warn()) {
      // With no line number, which may take reading the file up to here.
      missLog.warnIfDue(() -> new Finding(rules, key, answer, null));
    }
    out.audit(finding);
    if (rules.onMiss() == OnMiss.DROP) {
      tally.add(Count.DROPPED, 1);
    } else if (rules.onMiss() == OnMiss.REJECT) {
      tally.add(Count.REJECTED, 1);
      out.reject(accessor.detach(events, index), finding.get());
    }
    return rules.onMiss() == OnMiss.KEEP;
  }

  /** The first key of an array stands for the rest. */
  private static @Nullable Key shown(@Nullable Key key) {
    List<@Nullable Key> elements = key == null ? null : key.elements();
    return elements == null ? key : elements.isEmpty() ? null : elements.get(0);
  }

  private @Nullable String source(B events, int index) {
    Position position = accessor.position(events, index);
    return position == null ? null : lineNumbers.describe(position);
  }
}
