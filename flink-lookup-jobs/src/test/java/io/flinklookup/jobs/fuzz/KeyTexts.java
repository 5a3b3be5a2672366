package io.flinklookup.jobs.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.json.JsonScanner;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.match.KeyIndex;
import io.flinklookup.core.match.Match;
import io.flinklookup.core.match.Matching;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;

/**
 * Two lines: numbers are one key just if they are equal, and any range, network or pattern can be
 * stored and asked.
 */
public final class KeyTexts {
  private KeyTexts() {}

  public static void fuzzerTestOneInput(byte[] bytes) {
    String[] lines = (new String(bytes, UTF_8) + "\n").split("\n", -1);
    List<JsonValue> numbers =
        Stream.of(lines)
            .limit(2)
            .flatMap(
                line -> TimeTexts.unlessRefused(() -> JsonScanner.parse(Slice.of(line))).stream())
            .filter(
                value ->
                    value.kind() == JsonValue.Kind.NUMBER
                        && TimeTexts.unlessRefused(() -> Key.textOf(value)).isPresent())
            .toList();
    if (numbers.size() == 2) {
      assertThat(Key.textOf(numbers.get(0)).equals(Key.textOf(numbers.get(1))))
          .isEqualTo(
              new BigDecimal(numbers.get(0).toString())
                      .compareTo(new BigDecimal(numbers.get(1).toString()))
                  == 0);
    }
    TimeTexts.unlessRefused(
        () ->
            ask(
                Matching.PLAIN.with(Match.CIDR),
                Key.of(lines[0]),
                lines[0].replaceFirst("/.*", ""),
                true));
    TimeTexts.unlessRefused(
        () -> ask(Matching.PLAIN.with(Match.RANGE), Key.of(lines[0], lines[1]), lines[1], true));
    TimeTexts.unlessRefused(
        () ->
            ask(
                Matching.PLAIN.with(Match.GLOB).ignoringCase().trimming(),
                Key.of(lines[0]),
                lines[1],
                false));
  }

  private static Key ask(Matching matching, Key written, String probe, boolean mustMatch) {
    Key stored = matching.stored(written);
    KeyIndex index = matching.newIndex();
    assertThatCode(
            () -> {
              index.add(stored);
              index.settle();
              assertThat(index.matches(matching.probe(Key.of(probe))))
                  .isSubsetOf(stored)
                  .hasSizeGreaterThanOrEqualTo(mustMatch ? 1 : 0);
            })
        .doesNotThrowAnyException();
    return stored;
  }
}
