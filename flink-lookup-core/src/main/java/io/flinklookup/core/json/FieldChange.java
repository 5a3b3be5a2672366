package io.flinklookup.core.json;

import io.flinklookup.core.problem.Wording;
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
    Map<String, JsonValue> old = before.fields();
    Map<String, JsonValue> now = after.fields();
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

  @Override
  public String toString() {
    return Wording.printable(field + ": " + before + " -> " + after);
  }
}
