package io.flinklookup.core.match;

import io.flinklookup.core.key.Key;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Patterns, each filed under one run of its plain text, so that a probe is tried only on those
 * whose run it holds.
 */
final class GlobIndex implements KeyIndex {
  private final Shelf starts = new Shelf();
  private final Shelf ends = new Shelf();
  private final Shelf middles = new Shelf();
  private final List<GlobPattern> unfiled = new ArrayList<>();

  private record Choice(Shelf shelf, String run) {}

  /** Patterns by a run of text. */
  private static final class Shelf {
    final Map<String, List<GlobPattern>> patterns = new HashMap<>();

    /**
     * For each length of run, a bit for each first character, modulo 64. Most places in a probe are
     * ruled out by it.
     */
    long[] initials = new long[1];

    void add(String run, GlobPattern pattern) {
      patterns.computeIfAbsent(run, unused -> new ArrayList<>(1)).add(pattern);
      initials = Arrays.copyOf(initials, Math.max(initials.length, run.length() + 1));
      initials[run.length()] |= 1L << run.charAt(0);
    }

    int longest() {
      return initials.length - 1;
    }

    List<GlobPattern> at(String text, int from, int length) {
      return (initials[length] & 1L << text.charAt(from)) == 0
          ? List.of()
          : patterns.getOrDefault(text.substring(from, from + length), List.of());
    }
  }

  @Override
  public void add(Key key) {
    var pattern = new GlobPattern(key);
    List<String> runs = pattern.plainRuns();
    // The run that the fewest patterns share so far; of those, the longest.
    IntStream.range(0, runs.size())
        .mapToObj(
            i -> new Choice(i == runs.size() - 1 ? ends : i == 0 ? starts : middles, runs.get(i)))
        .filter(choice -> !choice.run().isEmpty())
        .min(
            Comparator.<Choice>comparingInt(
                    choice -> choice.shelf().patterns.getOrDefault(choice.run(), List.of()).size())
                .thenComparingInt(choice -> -choice.run().length()))
        .ifPresentOrElse(
            choice -> choice.shelf().add(choice.run(), pattern), () -> unfiled.add(pattern));
  }

  @Override
  public List<Key> matches(Key probe) {
    String text = probe.bytes().toString();
    List<GlobPattern> matching = new ArrayList<>(2);
    collect(unfiled, text, matching);
    for (int length = Math.min(text.length(), ends.longest()); length > 0; length--) {
      collect(ends.at(text, text.length() - length, length), text, matching);
    }
    for (int length = Math.min(text.length(), starts.longest()); length > 0; length--) {
      collect(starts.at(text, 0, length), text, matching);
    }
    for (int length = Math.min(text.length(), middles.longest()); length > 0; length--) {
      for (int from = 0; from + length <= text.length(); from++) {
        collect(middles.at(text, from, length), text, matching);
      }
    }
    matching.sort(GlobPattern.NARROWEST_FIRST);
    List<Key> keys = new ArrayList<>(matching.size());
    matching.forEach(pattern -> keys.add(pattern.key()));
    return keys;
  }

  private static void collect(List<GlobPattern> patterns, String text, List<GlobPattern> matching) {
    for (int i = 0; i < patterns.size(); i++) {
      GlobPattern pattern = patterns.get(i);
      if (!matching.contains(pattern) && pattern.matches(text)) {
        matching.add(pattern);
      }
    }
  }
}
