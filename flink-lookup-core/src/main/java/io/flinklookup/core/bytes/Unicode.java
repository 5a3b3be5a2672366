package io.flinklookup.core.bytes;

import java.text.Normalizer;

/** Text that is the same however it was composed: é as one character, or as e and an accent. */
public final class Unicode {
  private Unicode() {}

  public static String composed(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  public static Slice composed(Slice text) {
    for (int i = 0; i < text.length(); i++) {
      // Nothing below U+0300, whose UTF-8 starts with this byte, changes when it is composed.
      if ((text.at(i) & 0xFF) >= 0xCC) {
        return Slice.of(composed(text.toString()));
      }
    }
    return text;
  }
}
