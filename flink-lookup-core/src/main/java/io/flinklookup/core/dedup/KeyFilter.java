package io.flinklookup.core.dedup;

/**
 * A Bloom filter in front of a slow store. It only ever proves that a key is absent, which most
 * keys are; every other question goes to the store, so the answers stay exact.
 */
public final class KeyFilter {
  private static final int KEYS_A_WORD = 4;
  private static final int FEWEST_WORDS = 1 << 8;

  /** A filter for more keys than this has room for only lets more questions through. */
  private static final int MOST_WORDS = 1 << 17;

  private final long[] words;
  private long added;

  /** An empty one, with room for twice so many keys. */
  public KeyFilter(long keys) {
    words =
        new long
            [(int)
                Math.max(
                    FEWEST_WORDS,
                    Math.min(MOST_WORDS, Long.highestOneBit(keys / KEYS_A_WORD) * 4))];
  }

  public long added() {
    return added;
  }

  /** Whether a larger one would do much better. */
  public boolean isOutgrown() {
    return words.length < MOST_WORDS && added > 2L * KEYS_A_WORD * words.length;
  }

  public void add(long hash) {
    words[(int) hash & (words.length - 1)] |= bits(hash);
    added++;
  }

  public boolean mayHold(long hash) {
    return (words[(int) hash & (words.length - 1)] & bits(hash)) == bits(hash);
  }

  private static long bits(long hash) {
    return (1L << (hash >>> 17))
        | (1L << (hash >>> 23))
        | (1L << (hash >>> 29))
        | (1L << (hash >>> 35));
  }
}
