package io.flinklookup.core.step;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.resolver.Outcome;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** The counts of one stage of a job. One thread adds; another may serialize it meanwhile. */
@SuppressWarnings("EnumOrdinal") // Ordinals only index the arrays; what is stored goes by name.
public final class Tally implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int EXAMPLES = 3;

  private final long[] counts = new long[Count.values().length];
  private final long[] outcomes = new long[Outcome.values().length];

  /** For each outcome, a few keys that had it. A row of this is replaced, never changed. */
  private final Key[][] examples = new Key[Outcome.values().length][0];

  public void add(Count count, long amount) {
    counts[count.ordinal()] += amount;
  }

  public void add(Outcome outcome, long amount) {
    outcomes[outcome.ordinal()] += amount;
  }

  public void addExample(Outcome outcome, Key key) {
    Key[] known = examples[outcome.ordinal()];
    if (known.length < EXAMPLES && !Arrays.asList(known).contains(key)) {
      Key[] more = Arrays.copyOf(known, known.length + 1);
      more[known.length] = key;
      examples[outcome.ordinal()] = more;
    }
  }

  public void add(Tally other) {
    for (Count count : Count.values()) {
      add(count, other.get(count));
    }
    for (Outcome outcome : Outcome.values()) {
      add(outcome, other.get(outcome));
      other.examples(outcome).forEach(key -> addExample(outcome, key));
    }
  }

  public long get(Count count) {
    return counts[count.ordinal()];
  }

  public long get(Outcome outcome) {
    return outcomes[outcome.ordinal()];
  }

  public long total(Predicate<Outcome> which) {
    return Arrays.stream(Outcome.values()).filter(which).mapToLong(this::get).sum();
  }

  public List<Key> examples(Outcome outcome) {
    return List.of(examples[outcome.ordinal()]);
  }
}
