package io.flinklookup.core.match;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.key.Key;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Patterns, each filed under one run of its plain text, so that a probe is tried only on those
 * whose run it holds.
 */
final class GlobIndex implements KeyIndex {
  private final GlobShelf starts = new GlobShelf();
  private final GlobShelf ends = new GlobShelf();
  private final GlobShelf middles = new GlobShelf();

  private record Choice(GlobShelf shelf, String run) {}

  @Override
  public void add(Key key) {
    List<String> runs = new GlobPattern(key.bytes().toString()).plainRuns();
    // The run that the fewest patterns share so far; of those, the longest.
    Choice best =
        IntStream.range(0, runs.size())
            .mapToObj(
                i ->
                    new Choice(
                        i == runs.size() - 1 ? ends : i == 0 ? starts : middles, runs.get(i)))
            .filter(choice -> !choice.run().isEmpty())
            .min(
                Comparator.<Choice>comparingInt(choice -> choice.shelf().count(choice.run()))
                    .thenComparingInt(choice -> -choice.run().length()))
            .orElse(new Choice(starts, ""));
    best.shelf().add(best.run(), key.bytes());
  }

  @Override
  public List<Key> matches(Key probe) {
    String text = probe.bytes().toString();
    List<GlobPattern> matching = new ArrayList<>(2);
    for (int length = Math.min(text.length(), ends.longest()); length > 0; length--) {
      ends.collect(text, text.length() - length, length, matching);
    }
    for (int length = Math.min(text.length(), starts.longest()); length >= 0; length--) {
      starts.collect(text, 0, length, matching);
    }
    for (int length = Math.min(text.length(), middles.longest()); length > 0; length--) {
      for (int from = 0; from + length <= text.length(); from++) {
        middles.collect(text, from, length, matching);
      }
    }
    matching.sort(GlobPattern.NARROWEST_FIRST);
    List<Key> keys = new ArrayList<>(matching.size());
    matching.forEach(pattern -> keys.add(Key.ofTexts(0, Slice.of(pattern.text()))));
    return keys;
  }
}
