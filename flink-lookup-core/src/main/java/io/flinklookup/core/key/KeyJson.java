package io.flinklookup.core.key;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How reports and explanations show a key. */
public final class KeyJson {
  private KeyJson() {}

  /** Writes it as text, or as an array of texts if it has several parts. */
  public static void write(@Nullable Key key, JsonGenerator json) throws IOException {
    if (key == null) {
      json.writeNull();
      return;
    }
    List<@Nullable String> parts = key.parts();
    if (parts.size() == 1) {
      json.writeString(parts.get(0));
      return;
    }
    json.writeStartArray();
    for (String part : parts) {
      json.writeString(part);
    }
    json.writeEndArray();
  }
}
