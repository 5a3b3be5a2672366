package io.flinklookup.core.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.Slice;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** NaN and the infinities. JSON has no numbers for them, so they are the texts that name them. */
public final class NonFinite {
  /** Takes them bare, as Python writes them. */
  public static final JsonFactory FACTORY =
      Json.FACTORY.rebuild().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  private static final List<Slice> NAMES =
      Stream.of("\"NaN\"", "\"Infinity\"", "\"-Infinity\"").map(Slice::of).toList();

  private NonFinite() {}

  /** Whether the JSON is one of the three texts. */
  public static boolean isName(Slice json) {
    return NAMES.contains(json);
  }

  /** The name of the value that a program spelled so, such as {@code -inf}; null if it is none. */
  public static @Nullable String named(Slice text) {
    if (text.length() == 0 || text.at(text.length() - 1) <= '9') {
      return null;
    }
    return switch (text.toString().toLowerCase(Locale.ROOT)) {
      case "nan", "+nan", "-nan" -> "NaN";
      case "inf", "+inf", "infinity", "+infinity" -> "Infinity";
      case "-inf", "-infinity" -> "-Infinity";
      default -> null;
    };
  }

  /** The JSON with quotes around each; null if it holds none, or has another fault. */
  static @Nullable Slice quoted(Slice json) {
    var out = new ByteBuilder();
    int copied = 0;
    try (JsonParser parser = FACTORY.createParser(json.array(), json.from(), json.length())) {
      for (JsonToken token; (token = parser.nextToken()) != null; ) {
        String name =
            token == JsonToken.VALUE_NUMBER_FLOAT ? named(Slice.of(parser.getText())) : null;
        if (name != null) {
          int start = (int) parser.currentTokenLocation().getByteOffset();
          out.write(json.part(copied, start));
          out.write(JsonValue.string(name).json());
          copied = start + parser.getTextLength();
        }
      }
    } catch (IOException anotherFault) {
      return null;
    }
    out.write(json.part(copied, json.length()));
    return copied == 0 ? null : out.slice();
  }
}
