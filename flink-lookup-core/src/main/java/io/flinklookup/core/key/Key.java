package io.flinklookup.core.key;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Unicode;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.json.JsonTape;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.number.Numbers;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A key of any number of parts. Parts compare as text, and a number's text is the one spelling of
 * its value: the number 7 equals {@code "7"} and {@code 7.0}, and not {@code "007"}.
 */
public final class Key implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Hasher64 HASHER = Hashing.komihash5_0();

  /** No UTF-8 text holds this byte. */
  private static final byte PART_SEPARATOR = (byte) 0xFF;

  /** Nor this one, which stands for a part that is null. */
  private static final Slice NULL_PART = Slice.of(new byte[] {(byte) 0xFE});

  /** The key of a table that is a single timeline. */
  public static final Key EMPTY = new Key(new byte[0]);

  private final byte[] bytes;
  private final long hash;

  private Key(byte[] bytes) {
    this.bytes = bytes;
    this.hash = HASHER.hashBytesToLong(bytes);
  }

  /** The key whose {@link #bytes} these are. */
  public static Key fromBytes(Slice bytes) {
    return new Key(bytes.copy());
  }

  public static Key of(String... parts) {
    return join(Arrays.stream(parts).map(Unicode::composed).map(Slice::of).toArray(Slice[]::new));
  }

  /** The key of these parts, each of which is already the text by which it compares. */
  public static Key ofTexts(Slice... parts) {
    return parts.length == 1 ? owning(parts[0]) : join(parts);
  }

  /**
   * The key that these fields of an object hold; null if any of them is null or absent.
   *
   * @throws BadValueException if one is an object or an array
   */
  public static @Nullable Key read(List<FieldPath> fields, JsonTape tape, int object) {
    return read(fields, tape, object, false);
  }

  /** As {@link #read}, but a part that is null or absent equals any other such. */
  public static Key readWithNulls(List<FieldPath> fields, JsonTape tape, int object) {
    return requireNonNull(read(fields, tape, object, true));
  }

  private static @Nullable Key read(
      List<FieldPath> fields, JsonTape tape, int object, boolean withNulls) {
    Slice[] parts = new Slice[fields.size()];
    for (int i = 0; i < parts.length; i++) {
      JsonValue value = fields.get(i).read(tape, object);
      if (value.isNull() && !withNulls) {
        return null;
      }
      try {
        parts[i] = value.isNull() ? NULL_PART : textOf(value);
      } catch (BadValueException e) {
        throw e.in(fields.get(i));
      }
    }
    return join(parts);
  }

  /** The key of these values, none of which is an object or an array; null if any is null. */
  public static @Nullable Key ofJson(List<JsonValue> parts) {
    return parts.stream().anyMatch(JsonValue::isNull)
        ? null
        : join(parts.stream().map(Key::textOf).toArray(Slice[]::new));
  }

  /**
   * The key of a Java value, or of a list of them; null if any is null.
   *
   * @throws BadValueException if one is not text, a number, a boolean, an enum or a UUID
   */
  public static @Nullable Key ofValue(@Nullable Object value) {
    return ofValue(value, false);
  }

  /** As {@link #ofValue(Object)}, but a part that is null equals any other such. */
  public static Key ofValueWithNulls(@Nullable Object value) {
    return requireNonNull(ofValue(value, true));
  }

  private static @Nullable Key ofValue(@Nullable Object value, boolean withNulls) {
    if (!(value instanceof List<?> values)) {
      return value == null ? (withNulls ? fromBytes(NULL_PART) : null) : owning(textOf(value));
    }
    Slice[] parts = new Slice[values.size()];
    for (int i = 0; i < parts.length; i++) {
      Object part = values.get(i);
      if (part == null && !withNulls) {
        return null;
      }
      parts[i] = part == null ? NULL_PART : textOf(part);
    }
    return join(parts);
  }

  /** For text that was made for the key. */
  private static Key owning(Slice text) {
    return new Key(text.length() == text.array().length ? text.array() : text.copy());
  }

  /** The text by which a Java value compares. */
  public static Slice textOf(Object part) {
    Slice text = Slice.of(part instanceof Enum<?> constant ? constant.name() : part.toString());
    if (part instanceof Number) {
      return Numbers.isNumber(text) ? Numbers.canonical(text) : text;
    }
    if (part instanceof CharSequence
        || part instanceof Character
        || part instanceof Boolean
        || part instanceof Enum
        || part instanceof UUID) {
      return Unicode.composed(text);
    }
    throw new BadValueException(
        "a key is text, a number, a boolean, an enum, a UUID or a list of those, not "
            + part.getClass().getName());
  }

  /** The text by which a value compares. */
  public static Slice textOf(JsonValue value) {
    return switch (value.kind()) {
      case STRING -> Unicode.composed(value.text());
      case BOOLEAN, NULL -> value.json();
      case NUMBER -> Numbers.canonical(value.json());
      case ARRAY, OBJECT ->
          throw new BadValueException(
              "expected text, a number or a boolean, but found " + value.quoted());
    };
  }

  private static Key join(Slice[] parts) {
    int length = parts.length - 1;
    for (Slice part : parts) {
      length += part.length();
    }
    if (length <= 0) {
      return EMPTY;
    }
    byte[] bytes = new byte[length];
    int at = 0;
    for (Slice part : parts) {
      part.copyTo(bytes, at);
      at += part.length();
      if (at < length) {
        bytes[at++] = PART_SEPARATOR;
      }
    }
    return new Key(bytes);
  }

  public Slice bytes() {
    return Slice.of(bytes);
  }

  /** The {@link #hash} of the key that has these bytes. */
  public static long hashOf(Slice bytes) {
    return HASHER.hashBytesToLong(bytes.array(), bytes.from(), bytes.length());
  }

  /** A hash that is the same in every process. */
  public long hash() {
    return hash;
  }

  public boolean isAllNull() {
    return bytes.length > 0
        && bytes[0] == NULL_PART.at(0)
        && parts().stream().allMatch(Objects::isNull);
  }

  public List<@Nullable String> parts() {
    List<@Nullable String> parts = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= bytes.length; i++) {
      if (i == bytes.length || bytes[i] == PART_SEPARATOR) {
        var part = new Slice(bytes, start, i);
        parts.add(part.equals(NULL_PART) ? null : part.toString());
        start = i + 1;
      }
    }
    return parts;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Key that && hash == that.hash && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(hash);
  }

  /** The key as a message shows it. */
  @Override
  public String toString() {
    List<String> quoted =
        parts().stream().map(part -> part == null ? "null" : Wording.quote(part)).toList();
    return quoted.size() == 1 ? quoted.get(0) : quoted.toString();
  }
}
