package io.flinklookup.core.dedup;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.time.Times;
import java.util.Arrays;

/**
 * What one subtask has seen, in shards. Times decide, and clearing only follows them, so no answer
 * depends on when a shard is cleared.
 */
public final class Memory {
  /** Where the shards are kept. */
  public interface Shards {
    /** It is good until the next is asked for. */
    SeenKeys open(int shard);

    /** A checkpoint is about to be taken. */
    default void checkpoint() {}
  }

  private final DedupRules rules;
  private final Shards store;
  private final int first;
  private final long[] clearedThrough;
  private final int shards;
  private int nextToClear;
  private long outdated = Times.NONE;

  /** Written only so that the compiler keeps the reads of {@link #prefetch}. */
  @SuppressWarnings("UnusedVariable")
  private long touched;

  /** Of so many shards, it has those from {@code first} through {@code last}. */
  public Memory(DedupRules rules, Shards store, int shards, int first, int last) {
    this.rules = rules;
    this.store = store;
    this.shards = shards;
    this.first = first;
    this.clearedThrough = new long[last - first + 1];
    Arrays.fill(clearedThrough, Times.NONE);
  }

  /** It takes other bits of the hash than a shard's own index does. */
  public static int shardOf(Key key, int shards) {
    return (int) (((key.hash() >>> Integer.SIZE) * shards) >>> Integer.SIZE);
  }

  /** Notes the event, and tells whether it passes. */
  boolean admit(Key key, long time) {
    SeenKeys shard = store.open(shardOf(key, shards));
    Sightings seen = shard.get(key);
    if (seen == null || !seen.claim(time, rules)) {
      shard.put(key, seen == null ? Sightings.of(time) : seen.with(time, outdated));
      return true;
    }
    if (rules.extend()) {
      shard.put(key, seen);
    }
    return false;
  }

  /** The loop waits for nothing, so the cache misses of all keys overlap. */
  void prefetch(Key[] keys, int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += store.open(shardOf(keys[i], shards)).touch(keys[i]);
    }
    touched = sum;
  }

  /** No event before this time will be judged any more. */
  void advance(long time) {
    outdated = Math.max(outdated, rules.before(time));
  }

  /** Clears the next shard, if a window has passed since it last was. False if not. */
  public boolean clearNext() {
    long last = clearedThrough[nextToClear];
    if (outdated == Times.NONE || (last != Times.NONE && rules.areNear(last, outdated))) {
      return false;
    }
    store.open(first + nextToClear).forgetThrough(outdated);
    clearedThrough[nextToClear] = outdated;
    nextToClear = (nextToClear + 1) % clearedThrough.length;
    return true;
  }
}
