package io.flinklookup.core.match;

import com.dynatrace.hash4j.hashing.Hashing;
import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.ByteCursor;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Words;
import java.util.Arrays;
import java.util.List;

/**
 * Patterns by a run of their text, with no pointers, so that finding one takes two cache misses.
 */
final class GlobShelf {
  /**
   * Each entry is the offset of the one before it under the same hash, their number so far, and the
   * sized pattern. Offset 0 is none.
   */
  private final ByteBuilder entries = new ByteBuilder();

  /** By linear probing: a run's hash, above the offset of its latest entry. */
  private long[] slots = new long[16];

  private int runs;

  /**
   * For each length of run, a bit for each first character, modulo 64. Most places in a probe are
   * ruled out by it.
   */
  private long[] initials = new long[1];

  GlobShelf() {
    entries.write(0);
  }

  int longest() {
    return initials.length - 1;
  }

  /** How many patterns stand under the run. */
  int count(String run) {
    int latest = (int) slots[slotOf(hash(run, 0, run.length()))];
    return latest == 0 ? 0 : Words.getInt(entries.array(), latest + Integer.BYTES);
  }

  void add(String run, Slice pattern) {
    int hash = hash(run, 0, run.length());
    int slot = slotOf(hash);
    int count = count(run);
    int entry = entries.reserve(2 * Integer.BYTES);
    Words.putInt(entries.array(), entry, (int) slots[slot]);
    Words.putInt(entries.array(), entry + Integer.BYTES, count + 1);
    entries.writeSized(pattern);
    slots[slot] = (long) hash << Integer.SIZE | entry;
    initials =
        initials.length > run.length() ? initials : Arrays.copyOf(initials, run.length() + 1);
    initials[run.length()] |= run.isEmpty() ? 0 : 1L << run.charAt(0);
    if (count == 0 && ++runs > slots.length / 2) {
      long[] old = slots;
      slots = new long[2 * old.length];
      Arrays.stream(old)
          .filter(filled -> filled != 0)
          .forEach(filled -> slots[slotOf((int) (filled >>> Integer.SIZE))] = filled);
    }
  }

  /** Adds the patterns that match the probe, of those that stand under this part of it. */
  void collect(String probe, int from, int length, List<GlobPattern> matching) {
    if (length > 0 && (initials[length] & 1L << probe.charAt(from)) == 0) {
      return;
    }
    for (int entry = (int) slots[slotOf(hash(probe, from, length))];
        entry != 0;
        entry = Words.getInt(entries.array(), entry)) {
      var pattern =
          new GlobPattern(
              new ByteCursor(entries.array(), entry + 2 * Integer.BYTES).readSized().toString());
      if (!matching.contains(pattern) && pattern.matches(probe)) {
        matching.add(pattern);
      }
    }
  }

  private int slotOf(int hash) {
    int slot = hash & (slots.length - 1);
    while (slots[slot] != 0 && (int) (slots[slot] >>> Integer.SIZE) != hash) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private static int hash(String text, int from, int length) {
    return (int) Hashing.komihash5_0().hashCharsToLong(text.substring(from, from + length));
  }
}
