package io.flinklookup.core.trace;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.match.KeyIndex;
import io.flinklookup.core.match.Match;
import io.flinklookup.core.match.Matching;
import io.flinklookup.core.number.Numbers;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.table.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds keys that an event's key all but matches, and the setting that would make it match. */
public final class NearMisses {
  private static final int MOST_NAMED = 2;
  private static final Matching ANY_CASE = Matching.PLAIN.ignoringCase();
  private static final Matching TRIMMED = Matching.PLAIN.trimming();

  /** A way in which two keys can differ and still be meant as one. */
  private enum Difference {
    SPACES("the spaces around it (set `trim: true` on the table)"),
    CASE("letter case (set `ignore-case: true` on the table)"),
    ZEROS("leading zeros (if they mean nothing, declare both sides as `long` in `columns`)"),
    SPELLING("the spelling of a number (declare both sides as `decimal` in `columns`)");

    final String advice;

    Difference(String advice) {
      this.advice = advice;
    }
  }

  private static final Set<Difference> ALL = EnumSet.allOf(Difference.class);

  private NearMisses() {}

  /** The hints for those of the keys that have any. It reads all the table's keys, once. */
  public static Map<Key, List<String>> in(Table<?> table, Collection<Key> missed) {
    Map<Key, List<String>> hints = new HashMap<>();
    KeyIndex index = table.keyIndex();
    if (table.matching().match() == Match.GLOB && index != null) {
      missed.forEach(
          key ->
              ofPatterns(index, table.matching(), key)
                  .ifPresent(hint -> hints.put(key, List.of(hint))));
    } else if (!missed.isEmpty()) {
      Map<Key, List<Key>> alike =
          missed.stream().distinct().collect(groupingBy(key -> without(ALL, key)));
      table
          .keys()
          .forEach(
              stored -> {
                for (Key key : alike.getOrDefault(without(ALL, stored), List.of())) {
                  if (!table.matching().probe(key).equals(stored)
                      && hints.computeIfAbsent(key, unused -> new ArrayList<>()).size()
                          < MOST_NAMED) {
                    requireNonNull(hints.get(key))
                        .add(describe(table.matching().probe(key), stored));
                  }
                }
              });
    }
    return hints;
  }

  /** What would mend a miss that lies in time; empty for other outcomes. */
  public static Optional<String> inTime(Outcome outcome) {
    return Optional.ofNullable(
        switch (outcome) {
          case NOT_YET ->
              "the lookup time is before the first version; `full-history: true` reads the newest data whatever the time";
          case TOO_OLD -> "the row is further from the lookup time than `max-age` allows";
          default -> null;
        });
  }

  private static String describe(Key asked, Key stored) {
    List<String> needed =
        ALL.stream()
            .filter(one -> !isSameWithout(EnumSet.complementOf(EnumSet.of(one)), asked, stored))
            .map(one -> one.advice)
            .toList();
    return "the table has "
        + stored
        + ", which differs in "
        + (needed.isEmpty()
            ? "type: one is text and the other is not (remove `strict-types`, or give both one type in `columns`)"
            : String.join(" and in ", needed));
  }

  private static Optional<String> ofPatterns(KeyIndex index, Matching matching, Key key) {
    String text = matching.probe(key).bytes().toString();
    String bare = TRIMMED.probe(key).bytes().toString();
    if (!index.matches(matching.probe(key)).isEmpty()) {
      return Optional.empty();
    }
    return Stream.of(
            bare,
            text.toLowerCase(Locale.ROOT),
            text.toUpperCase(Locale.ROOT),
            bare.toLowerCase(Locale.ROOT))
        .flatMap(
            other ->
                index.matches(Key.of(other)).stream()
                    .limit(1)
                    .map(
                        pattern ->
                            describe(Key.of(text), Key.of(other))
                                .replace(Key.of(other).toString(), "the pattern " + pattern)))
        .findFirst();
  }

  private static boolean isSameWithout(Set<Difference> differences, Key one, Key other) {
    return without(differences, one).equals(without(differences, other));
  }

  private static Key without(Set<Difference> differences, Key key) {
    Key plain = key.untyped();
    plain = differences.contains(Difference.SPACES) ? TRIMMED.probe(plain) : plain;
    plain = differences.contains(Difference.CASE) ? ANY_CASE.probe(plain) : plain;
    return plain.map(part -> asNumber(differences, part), false);
  }

  private static Slice asNumber(Set<Difference> differences, Slice part) {
    if (part.length() > Long.SIZE
        || !Numbers.isNumber(part)
        || part.contains('e')
        || part.contains('E')) {
      return part;
    }
    int zeros = 0;
    while (zeros + 1 < part.length() && part.at(zeros) == '0' && part.at(zeros + 1) != '.') {
      zeros++;
    }
    Slice digits = part.part(zeros, part.length());
    return Slice.of(
        (differences.contains(Difference.ZEROS) ? "" : "0".repeat(zeros))
            + (differences.contains(Difference.SPELLING)
                    && (digits.contains('.') || digits.contains('+'))
                ? Numbers.parse(digits).stripTrailingZeros().toPlainString()
                : digits));
  }
}
