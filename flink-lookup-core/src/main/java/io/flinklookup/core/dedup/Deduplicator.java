package io.flinklookup.core.dedup;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.step.Count;
import io.flinklookup.core.step.Tally;
import io.flinklookup.core.time.Times;

/**
 * Decides which events pass. In order of time the two orders have the same rule, so for {@code
 * event-time} the caller only has to sort.
 */
public final class Deduplicator {
  private final DedupRules rules;
  private final Memory memory;
  private final Tally tally;
  private long lateThrough = Times.NONE;

  public Deduplicator(DedupRules rules, Memory memory, Tally tally) {
    this.rules = rules;
    this.memory = memory;
    this.tally = tally;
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

  /** Tells for each event whether it passes. */
  public boolean[] judge(Key[] keys, long[] times, int count) {
    memory.prefetch(keys, count);
    boolean[] passes = new boolean[count];
    for (int i = 0; i < count; i++) {
      passes[i] = memory.admit(keys[i], times[i]);
      tally.add(passes[i] ? Count.PASSED : Count.DUPLICATES, 1);
      if (!passes[i] && keys[i].isAllNull()) {
        tally.add(Count.KEYLESS_DUPLICATES, 1);
      }
    }
    if (rules.sorts() && count > 0) {
      // Only the end of the input gets beyond the watermark, and a drained job may yet carry on.
      lateThrough = Math.max(lateThrough, times[count - 1] - 1);
      memory.advance(times[count - 1]);
    }
    memory.clearNext();
    return passes;
  }
}
