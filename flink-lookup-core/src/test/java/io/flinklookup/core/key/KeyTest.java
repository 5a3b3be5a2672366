package io.flinklookup.core.key;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Unicode;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.json.JsonTape;
import io.flinklookup.core.json.JsonValue;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class KeyTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          7                       | "7"                       | true
          7                       | 7.0                       | true
          700                     | 7e2                       | true
          -0                      | 0.0                       | true
          0.10                    | "0.1"                     | true
          true                    | "true"                    | true
          "é"                     | "\\u00e9"                 | true
          "é"                     | "e\\u0301"                | true
          12345678901234567890123 | "12345678901234567890123" | true
          7                       | "007"                     | false
          7                       | "7.0"                     | false
          9007199254740993        | 9007199254740992          | false
          "a"                     | "A"                       | false
          "a"                     | "a "                      | false
          "?"                     | "\\ud800"                 | false
          """)
  void comparesAsTextAndNumbersByValue(String one, String other, boolean same) {
    assertThat(key(one).equals(key(other))).isEqualTo(same);
  }

  @Test
  void partsDoNotRunTogether() {
    assertThat(Key.of("ab", "c")).isNotEqualTo(Key.of("a", "bc"));
    assertThat(Key.of("", "a")).isNotEqualTo(Key.of("a", ""));
    assertThat(Key.of("a", "", "ü").parts()).containsExactly("a", "", "ü");
  }

  @Test
  void nullIsNoKeyAndContainersAreBadKeys() {
    assertThat(key("null")).isNull();
    assertThatThrownBy(() -> key("[1]")).hasMessageStartingWith("`k`: expected text");
    assertThatThrownBy(() -> key("1e999999999")).hasMessageContaining("limit of 1000 digits");
  }

  @Test
  void noCharacterThatIsPassedOverCouldCompose() {
    for (int letter = 0; letter <= Character.MAX_VALUE; letter++) {
      String text = "e" + (char) letter;
      if (!Character.isSurrogate((char) letter)) {
        assertThat(Unicode.composed(Slice.of(text)).toString()).isEqualTo(Unicode.composed(text));
      }
    }
  }

  private static Key key(String json) {
    var tape = new JsonTape();
    return Key.read(
        List.of(FieldPath.of("k")), tape, tape.add(JsonValue.literal("{\"k\":" + json + "}")));
  }
}
