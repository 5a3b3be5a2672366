package io.flinklookup.core.bytes;

import java.text.Normalizer;
import java.util.regex.Pattern;

/** Text that is the same however it was composed: é as one character, or as e and an accent. */
public final class Unicode {
  private static final Pattern OUTER_SPACES = Pattern.compile("^[\\h\\v]+|(?<![\\h\\v])[\\h\\v]+$");

  private Unicode() {}

  /** Spreadsheets leave no-break spaces, which {@link String#strip} keeps. */
  public static String stripped(String text) {
    return OUTER_SPACES.matcher(text).replaceAll("");
  }

  public static String composed(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  public static Slice composed(Slice text) {
    for (int i = text.skipAscii(0); i < text.length(); i++) {
      if (mayCompose(text.at(i) & 0xFF)) {
        return Slice.of(composed(text.toString()));
      }
    }
    return text;
  }

  /**
   * By a character's first byte: none does below U+0300, in Cyrillic's U+0400-047F, or in the
   * U+4000-9FFF of Chinese.
   */
  private static boolean mayCompose(int first) {
    return first >= 0xCC && first != 0xD0 && first != 0xD1 && (first < 0xE4 || first > 0xE9);
  }
}
