package io.flinklookup.core.key;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.flinklookup.core.bytes.ByteBuilder;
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
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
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

  /** Nor this one, which starts a part that must not equal any text. */
  private static final byte NOT_TEXT = (byte) 0xFD;

  /** The most keys that one event may look up in one step. */
  private static final int MOST_ELEMENTS = 10_000;

  /** The key of a table that is a single timeline. */
  public static final Key EMPTY = new Key(new byte[0]);

  private final byte[] bytes;
  private final long hash;

  /** A bit for each part that was a number or a boolean. It has no bearing on equality. */
  private final int notText;

  private final @Nullable List<@Nullable Key> elements;

  private Key(byte[] bytes) {
    this(bytes, 0, null);
  }

  private Key(byte[] bytes, int notText, @Nullable List<@Nullable Key> elements) {
    this.bytes = bytes;
    this.notText = notText;
    this.elements = elements;
    this.hash = HASHER.hashBytesToLong(bytes);
  }

  /** The key whose {@link #bytes} these are. */
  public static Key fromBytes(Slice bytes) {
    return new Key(bytes.copy());
  }

  public static Key of(String... parts) {
    return join(
        Arrays.stream(parts).map(Unicode::composed).map(Slice::of).toArray(Slice[]::new), 0);
  }

  /**
   * The key of these parts, each already the text by which it compares; with a bit for each that is
   * a number or a boolean.
   */
  public static Key ofTexts(int notText, Slice... parts) {
    return parts.length == 1 ? owning(parts[0], notText) : join(parts, notText);
  }

  /**
   * Stands for the keys of all combinations of these choices, the first outermost.
   *
   * @throws BadValueException if they are more than one event may look up
   */
  public static <T> Key ofEach(List<List<T>> choices, Function<List<T>, @Nullable Key> key) {
    double count = choices.stream().mapToDouble(List::size).reduce(1, (one, other) -> one * other);
    if (count > MOST_ELEMENTS) {
      throw new BadValueException(
          "its arrays make "
              + Wording.count((long) count, "key")
              + ", and the limit is "
              + Wording.number(MOST_ELEMENTS));
    }
    List<@Nullable Key> keys = new ArrayList<>((int) count);
    for (int i = 0; i < count; i++) {
      keys.add(key.apply(combination(choices, i)));
    }
    return new Key(EMPTY.bytes, 0, keys);
  }

  /** The choices that make the element at this index of {@link #ofEach}. */
  public static <T> List<T> combination(List<List<T>> choices, int index) {
    List<T> chosen = new ArrayList<>(choices.size());
    int rest = index;
    for (int part = choices.size() - 1; part >= 0; part--) {
      chosen.add(0, choices.get(part).get(rest % choices.get(part).size()));
      rest /= choices.get(part).size();
    }
    return chosen;
  }

  /** The keys that it stands for; null if it is one key. */
  public @Nullable List<@Nullable Key> elements() {
    return elements;
  }

  /**
   * This key with each part changed. Pass {@code strict} to keep numbers and booleans apart from
   * texts.
   */
  public Key map(UnaryOperator<Slice> change, boolean strict) {
    Slice[] parts = texts();
    for (int i = 0; i < parts.length; i++) {
      parts[i] = change.apply(parts[i]);
      if (strict && (notText >>> i & 1) != 0) {
        var marked = new ByteBuilder(1 + parts[i].length());
        marked.write(NOT_TEXT);
        marked.write(parts[i]);
        parts[i] = marked.slice();
      }
    }
    return join(parts, notText);
  }

  /** A key that equals another only if their parts are also of the same kinds. */
  public Key typed() {
    return notText == 0 ? this : map(UnaryOperator.identity(), true);
  }

  /** The key as it would be in a table where types do not count. */
  public Key untyped() {
    return map(Key::unmarked, false);
  }

  private static Slice unmarked(Slice part) {
    return part.length() > 0 && part.at(0) == NOT_TEXT ? part.part(1, part.length()) : part;
  }

  /** Its parts, as they compare. */
  public Slice[] texts() {
    List<Slice> parts = new ArrayList<>(2);
    int start = 0;
    for (int i = 0; i <= bytes.length; i++) {
      if (i == bytes.length || bytes[i] == PART_SEPARATOR) {
        parts.add(new Slice(bytes, start, i));
        start = i + 1;
      }
    }
    return parts.toArray(Slice[]::new);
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
    int notText = 0;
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
      notText |= value.isString() ? 0 : 1 << i;
    }
    return join(parts, notText);
  }

  /** The key of these values, none of which is an object or an array; null if any is null. */
  public static @Nullable Key ofJson(List<JsonValue> parts) {
    return parts.stream().anyMatch(JsonValue::isNull)
        ? null
        : join(
            parts.stream().map(Key::textOf).toArray(Slice[]::new),
            IntStream.range(0, parts.size()).map(i -> parts.get(i).isString() ? 0 : 1 << i).sum());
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
      return value == null
          ? (withNulls ? fromBytes(NULL_PART) : null)
          : owning(textOf(value), notText(value));
    }
    Slice[] parts = new Slice[values.size()];
    int notText = 0;
    for (int i = 0; i < parts.length; i++) {
      Object part = values.get(i);
      if (part == null && !withNulls) {
        return null;
      }
      parts[i] = part == null ? NULL_PART : textOf(part);
      notText |= notText(part) << i;
    }
    return join(parts, notText);
  }

  private static int notText(@Nullable Object part) {
    return part instanceof Number || part instanceof Boolean ? 1 : 0;
  }

  /** For text that was made for the key. */
  private static Key owning(Slice text, int notText) {
    return new Key(
        text.length() == text.array().length ? text.array() : text.copy(), notText, null);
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

  private static Key join(Slice[] parts, int notText) {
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
    return new Key(bytes, notText, null);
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
    for (Slice part : texts()) {
      parts.add(part.equals(NULL_PART) ? null : unmarked(part).toString());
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
