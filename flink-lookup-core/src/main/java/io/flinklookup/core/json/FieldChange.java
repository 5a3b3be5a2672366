package io.flinklookup.core.json;

import io.flinklookup.core.problem.Wording;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A field at the top level in which two objects differ. A field that is absent is null. */
public record FieldChange(String field, JsonValue before, JsonValue after) {
  /**
   * The order of the fields does not count, nor how a text is escaped. Nested values compare as
   * written.
   */
  public static List<FieldChange> between(JsonValue before, JsonValue after) {
    return before.equals(after)
        ? List.of()
        : paired(before.fields(), after.fields()).filter(FieldChange::differs).toList();
  }

  /** As {@link #between}, but a field that comes or goes counts even if it is null. */
  public static List<FieldChange> all(JsonValue before, JsonValue after) {
    Map<String, JsonValue> old = before.fields();
    Map<String, JsonValue> now = after.fields();
    return paired(old, now)
        .filter(
            change ->
                change.differs() || old.containsKey(change.field) != now.containsKey(change.field))
        .toList();
  }

  private static Stream<FieldChange> paired(
      Map<String, JsonValue> old, Map<String, JsonValue> now) {
    return Stream.concat(old.keySet().stream(), now.keySet().stream())
        .distinct()
        .map(
            name ->
                new FieldChange(
                    name,
                    old.getOrDefault(name, JsonValue.NULL),
                    now.getOrDefault(name, JsonValue.NULL)));
  }

  private boolean differs() {
    return before.kind() != after.kind() || !before.text().equals(after.text());
  }

  @Override
  public String toString() {
    return Wording.printable(field + ": " + before + " -> " + after);
  }
}
