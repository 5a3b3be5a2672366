package io.flinklookup.core.enrich;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.json.JsonTape;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.problem.BadValueException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fields of an event that make its key. {@code tags[]} or {@code items[].sku} stands for each
 * element.
 */
public final class KeyFields implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final String EACH = "[]";

  private final List<FieldPath> fields;

  /**
   * For each field, the way to its first array, and then the ways from each element on; an empty
   * way is the element itself.
   */
  private final List<List<String>> ways;

  private final Map<String, FieldPath> paths = new HashMap<>();
  private final boolean arrays;

  public KeyFields(List<FieldPath> fields) {
    this.fields = fields;
    this.ways = fields.stream().map(KeyFields::ways).toList();
    this.arrays = fields.stream().anyMatch(KeyFields::isEach);
    ways.forEach(parts -> parts.forEach(way -> paths.put(way, FieldPath.of(way))));
  }

  public static boolean isEach(FieldPath field) {
    return ways(field).size() > 1;
  }

  /** The field that an event must have for it. */
  public static FieldPath outermost(FieldPath field) {
    return isEach(field) ? FieldPath.of(ways(field).get(0)) : field;
  }

  /**
   * Null if a part, or an array, is null or absent. Throws {@link BadValueException} if one has
   * another form.
   */
  @Nullable Key read(JsonTape tape, int event) {
    if (!arrays) {
      return Key.read(fields, tape, event);
    }
    return ways.stream().anyMatch(way -> path(way.get(0)).read(tape, event).isNull())
        ? null
        : Key.ofEach(choices(tape, event), Key::ofJson);
  }

  /** The key as the event has it; the parts of a composite key make an array. */
  JsonValue asWritten(JsonTape tape, int event) {
    return joined(fields.stream().map(field -> outermost(field).read(tape, event)).toList());
  }

  /** As {@link #asWritten}, by the index of an element. */
  IntFunction<JsonValue> elementsAsWritten(JsonTape tape, int event) {
    List<List<JsonValue>> choices = choices(tape, event);
    return index -> joined(Key.combination(choices, index));
  }

  @Override
  public String toString() {
    return fields.toString();
  }

  private List<List<JsonValue>> choices(JsonTape tape, int event) {
    List<List<JsonValue>> choices = new ArrayList<>();
    for (List<String> way : ways) {
      Stream<JsonValue> values = Stream.of(path(way.get(0)).read(tape, event));
      for (String next : way.subList(1, way.size())) {
        values =
            values
                .flatMap(array -> elements(array, way.get(0)).stream())
                .map(
                    element -> next.isEmpty() ? element : path(next).read(tape, tape.add(element)));
      }
      choices.add(values.toList());
    }
    return choices;
  }

  private FieldPath path(String way) {
    return requireNonNull(paths.get(way));
  }

  private static List<JsonValue> elements(JsonValue array, String field) {
    if (!array.isNull() && array.kind() != JsonValue.Kind.ARRAY) {
      throw new BadValueException("expected an array, but found " + array.quoted()).in(field);
    }
    return array.isNull() ? List.of() : array.elements();
  }

  private static JsonValue joined(List<JsonValue> parts) {
    return parts.size() == 1 ? parts.get(0) : JsonValue.array(parts);
  }

  private static List<String> ways(FieldPath field) {
    return List.of(field.toString().split(Pattern.quote(EACH) + "(\\.|$|(?=\\[]))", -1));
  }
}
