package io.flinklookup.core.json;

import com.fasterxml.jackson.core.io.SerializedString;
import java.io.Serializable;

/** The name of a field, encoded once. */
public final class JsonName implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String text;
  private final SerializedString encoded;

  public JsonName(String text) {
    // Interned, so that all steps ask a tape with the same string.
    this.text = text.intern();
    this.encoded = new SerializedString(JsonValue.string(text) + ":");
  }

  public String text() {
    return text;
  }

  /** What stands before the field's value: {@code "name":}. */
  SerializedString encoded() {
    return encoded;
  }

  private Object readResolve() {
    return new JsonName(text);
  }
}
