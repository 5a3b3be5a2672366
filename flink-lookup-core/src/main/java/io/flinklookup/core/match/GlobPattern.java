package io.flinklookup.core.match;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.problem.BadValueException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * A pattern: {@code *} is any run of characters, {@code ?} any one, and {@code [a-c]} or {@code
 * [!a-c]} one of a set or outside it.
 */
final class GlobPattern {
  /**
   * More plain characters; then fewer stars, more sets, more question marks; then the pattern's
   * text.
   */
  static final Comparator<GlobPattern> NARROWEST_FIRST =
      Comparator.<GlobPattern>comparingInt(pattern -> -pattern.plain)
          .thenComparingInt(pattern -> pattern.stars)
          .thenComparingInt(pattern -> -pattern.sets.size())
          .thenComparingInt(pattern -> -pattern.steps.length)
          .thenComparing(pattern -> pattern.key.bytes().toString());

  private static final int STAR = -1;
  private static final int ANY = -2;
  private static final int FIRST_SET = -3;

  private final Key key;

  /** Each a character, or one of the negative constants; sets count down from theirs. */
  private final int[] steps;

  private final List<IntPredicate> sets;
  private final int plain;
  private final int stars;

  /** Throws {@link BadValueException} if a bracket never closes. */
  GlobPattern(Key key) {
    this.key = key;
    int[] text = key.bytes().toString().codePoints().toArray();
    int[] parsed = new int[text.length];
    List<IntPredicate> found = new ArrayList<>();
    int count = 0;
    for (int at = 0; at < text.length; at++) {
      parsed[count++] =
          switch (text[at]) {
            case '*' -> STAR;
            case '?' -> ANY;
            case '[' -> {
              int end = endOfSet(text, at);
              found.add(set(Arrays.copyOfRange(text, at + 1, end)));
              at = end;
              yield FIRST_SET + 1 - found.size();
            }
            default -> text[at];
          };
    }
    steps = Arrays.copyOf(parsed, count);
    sets = List.copyOf(found);
    plain = (int) Arrays.stream(steps).filter(step -> step >= 0).count();
    stars = (int) Arrays.stream(steps).filter(step -> step == STAR).count();
  }

  Key key() {
    return key;
  }

  /** The runs of plain text between its wildcards. The first and the last may be empty. */
  List<String> plainRuns() {
    List<String> runs = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= steps.length; i++) {
      if (i == steps.length || steps[i] < 0) {
        runs.add(new String(steps, start, i - start));
        start = i + 1;
      }
    }
    return runs;
  }

  /**
   * Only the latest star is ever tried again, so this takes no more steps than the two lengths'
   * product.
   */
  boolean matches(String text) {
    int step = 0;
    int at = 0;
    int star = -1;
    int afterStar = 0;
    while (at < text.length()) {
      int letter = text.codePointAt(at);
      if (step < steps.length && steps[step] == STAR) {
        star = step++;
        afterStar = at;
      } else if (step < steps.length && takes(steps[step], letter)) {
        step++;
        at += Character.charCount(letter);
      } else if (star >= 0) {
        step = star + 1;
        afterStar += Character.charCount(text.codePointAt(afterStar));
        at = afterStar;
      } else {
        return false;
      }
    }
    while (step < steps.length && steps[step] == STAR) {
      step++;
    }
    return step == steps.length;
  }

  private boolean takes(int step, int letter) {
    return step >= 0 ? step == letter : step == ANY || sets.get(FIRST_SET - step).test(letter);
  }

  /** A bracket that comes first in a set is one of its characters. */
  private int endOfSet(int[] text, int start) {
    for (int at = start + (start + 1 < text.length && text[start + 1] == '!' ? 3 : 2);
        at < text.length;
        at++) {
      if (text[at] == ']') {
        return at;
      }
    }
    throw new BadValueException(key + " has a [ that never closes; write [[] for that character");
  }

  private static IntPredicate set(int[] inside) {
    IntPredicate any = letter -> false;
    boolean outside = inside[0] == '!';
    for (int at = outside ? 1 : 0; at < inside.length; at++) {
      int first = inside[at];
      at += at + 2 < inside.length && inside[at + 1] == '-' ? 2 : 0;
      int last = inside[at];
      any = any.or(letter -> letter >= first && letter <= last);
    }
    return outside ? any.negate() : any;
  }
}
