package io.flinklookup.core.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.core.bytes.Slice;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class Utf8CheckTest {
  @Test
  void itAgreesWithARoundTripWhereverTheFaultIs() {
    var random = new Random(3);
    var check = new Utf8Check();
    List<String> pieces = List.of("a", "abcdefghijk", "é", "商", "😀");
    int faults = 0;
    for (int i = 0; i < 20_000; i++) {
      byte[] bytes =
          random
              .ints(12, 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(joining())
              .getBytes(UTF_8);
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      var text = new Slice(bytes, random.nextInt(2), bytes.length - random.nextInt(2));

      boolean valid = Slice.of(text.toString()).equals(text);
      assertThat(check.fault(text) == null).isEqualTo(valid);
      faults += valid ? 0 : 1;
    }
    assertThat(faults).isBetween(1_000, 19_000);
  }
}
