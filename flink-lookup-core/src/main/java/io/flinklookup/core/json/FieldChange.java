package io.flinklookup.core.json;

import io.flinklookup.core.problem.Wording;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A field at the top level in which two objects differ. A field that is absent is null. */
public record FieldChange(String field, JsonValue before, JsonValue after) {
  /** The order of the fields does not count, nor how a text is escaped. */
  public static List<FieldChange> between(JsonValue before, JsonValue after) {
    if (before.equals(after)) {
      return List.of();
    }
    Map<String, JsonValue> old = fieldsOf(before);
    Map<String, JsonValue> now = fieldsOf(after);
    return Stream.concat(old.keySet().stream(), now.keySet().stream())
        .distinct()
        .map(
            name ->
                new FieldChange(
                    name,
                    old.getOrDefault(name, JsonValue.NULL),
                    now.getOrDefault(name, JsonValue.NULL)))
        .filter(
            change ->
                change.before.kind() != change.after.kind()
                    || !change.before.text().equals(change.after.text()))
        .toList();
  }

  /** The fields of an object, in their order. */
  public static Map<String, JsonValue> fieldsOf(JsonValue object) {
    var tape = new JsonTape();
    Map<String, JsonValue> fields = new LinkedHashMap<>();
    for (int field = tape.firstField(tape.add(object));
        field != JsonTape.NONE;
        field = tape.next(field)) {
      fields.put(tape.name(field), tape.value(field));
    }
    return fields;
  }

  @Override
  public String toString() {
    return Wording.printable(field + ": " + before + " -> " + after);
  }
}
