package io.flinklookup.core.dedup;

import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.core.key.Key;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class KeyFilterTest {
  @Test
  void itNeverDeniesAKeyThatWasAddedAndMostlyDeniesOthers() {
    var filter = new KeyFilter(10_000);
    IntStream.range(0, 20_000).forEach(i -> filter.add(Key.of("k" + i).hash()));
    assertThat(IntStream.range(0, 20_000)).allMatch(i -> filter.mayHold(Key.of("k" + i).hash()));
    assertThat(
            IntStream.range(0, 20_000)
                .filter(i -> filter.mayHold(Key.of("other" + i).hash()))
                .count())
        .isLessThan(400);
  }
}
