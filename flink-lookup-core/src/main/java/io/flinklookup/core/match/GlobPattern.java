package io.flinklookup.core.match;

import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A pattern: {@code *} is any run of characters, {@code ?} any one, and {@code [a-c]} or {@code
 * [!a-c]} one of a set or outside it.
 */
record GlobPattern(String text) {
  /**
   * More plain characters; then fewer stars, more sets, more question marks; then the pattern's
   * text.
   */
  static final Comparator<GlobPattern> NARROWEST_FIRST =
      Comparator.<GlobPattern>comparingInt(pattern -> -pattern.count(first -> !isWildcard(first)))
          .thenComparingInt(pattern -> pattern.count(first -> first == '*'))
          .thenComparingInt(pattern -> -pattern.count(first -> first == '['))
          .thenComparingInt(pattern -> -pattern.count(first -> first == '?'))
          .thenComparing(GlobPattern::text);

  /** Throws {@link BadValueException} if a bracket never closes, or a set has a reversed range. */
  void check() {
    for (int step = 0; step < text.length(); step = after(step)) {
      int[] ranges = text.charAt(step) == '[' ? rangesOf(step) : new int[0];
      for (int at = 0; at < ranges.length; at += 2) {
        if (ranges[at] > ranges[at + 1]) {
          throw new BadValueException(
              Wording.quote(text) + " has a reversed range, which holds no character");
        }
      }
    }
  }

  /** The runs of plain text between its wildcards. The first and the last may be empty. */
  List<String> plainRuns() {
    List<String> runs = new ArrayList<>();
    int start = 0;
    for (int step = 0; step < text.length(); step = after(step)) {
      if (isWildcard(text.charAt(step))) {
        runs.add(text.substring(start, step));
        start = after(step);
      }
    }
    runs.add(text.substring(start));
    return runs;
  }

  /**
   * Only the latest star is ever tried again, so this takes no more steps than the two lengths'
   * product.
   */
  boolean matches(String probe) {
    int step = 0;
    int at = 0;
    int star = -1;
    int afterStar = 0;
    while (at < probe.length()) {
      int letter = probe.codePointAt(at);
      if (step < text.length() && text.charAt(step) == '*') {
        star = step++;
        afterStar = at;
      } else if (step < text.length() && takes(step, letter)) {
        step = after(step);
        at += Character.charCount(letter);
      } else if (star >= 0) {
        step = star + 1;
        afterStar += Character.charCount(probe.codePointAt(afterStar));
        at = afterStar;
      } else {
        return false;
      }
    }
    while (step < text.length() && text.charAt(step) == '*') {
      step++;
    }
    return step == text.length();
  }

  private static boolean isWildcard(int first) {
    return first == '*' || first == '?' || first == '[';
  }

  private int count(IntPredicate first) {
    int count = 0;
    for (int step = 0; step < text.length(); step = after(step)) {
      count += first.test(text.charAt(step)) ? 1 : 0;
    }
    return count;
  }

  /**
   * Where the next character or set starts. A bracket that comes first in a set is one of its
   * characters.
   */
  private int after(int step) {
    if (text.charAt(step) != '[') {
      return step + Character.charCount(text.codePointAt(step));
    }
    int end = text.indexOf(']', step + (isNegated(step) ? 3 : 2));
    if (end < 0) {
      throw new BadValueException(
          Wording.quote(text) + " has a [ that never closes; write [[] for that character");
    }
    return end + 1;
  }

  private boolean isNegated(int set) {
    return text.startsWith("[!", set) || text.startsWith("[^", set);
  }

  private boolean takes(int step, int letter) {
    int first = text.codePointAt(step);
    if (first != '[') {
      return first == letter || first == '?';
    }
    int[] ranges = rangesOf(step);
    for (int at = 0; at < ranges.length; at += 2) {
      if (letter >= ranges[at] && letter <= ranges[at + 1]) {
        return !isNegated(step);
      }
    }
    return isNegated(step);
  }

  /** The least and the greatest character of each of a set's members. */
  private int[] rangesOf(int step) {
    int[] set =
        text.substring(step + (isNegated(step) ? 2 : 1), after(step) - 1).codePoints().toArray();
    IntStream.Builder ranges = IntStream.builder();
    for (int at = 0; at < set.length; at++) {
      ranges.add(set[at]);
      at += at + 2 < set.length && set[at + 1] == '-' ? 2 : 0;
      ranges.add(set[at]);
    }
    return ranges.build().toArray();
  }
}
