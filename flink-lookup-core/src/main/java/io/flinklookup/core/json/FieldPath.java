package io.flinklookup.core.json;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A field as users name it: a dotted path such as {@code user.id}. At every level a field whose own
 * name holds the dots wins over the path, the longest name first.
 */
public final class FieldPath implements Serializable {
  private static final long serialVersionUID = 1L;

  private final List<String> parts;

  /** {@code names[i][n]} joins the parts {@code i} to {@code i + n}. */
  private final JsonName[][] names;

  private FieldPath(List<String> parts) {
    this.parts = List.copyOf(parts);
    this.names = new JsonName[parts.size()][];
    for (int i = 0; i < names.length; i++) {
      names[i] = new JsonName[names.length - i];
      for (int n = 0; n < names[i].length; n++) {
        names[i][n] = new JsonName(String.join(".", parts.subList(i, i + n + 1)));
      }
    }
  }

  public static FieldPath of(String dotted) {
    List<String> parts = List.of(dotted.split("\\.", -1));
    return parts.contains("") ? literal(dotted) : new FieldPath(parts);
  }

  /** One field, whatever dots its name holds. */
  public static FieldPath literal(String name) {
    return new FieldPath(List.of(name));
  }

  public FieldPath under(FieldPath parent) {
    return new FieldPath(Stream.concat(parent.parts.stream(), parts.stream()).toList());
  }

  /** The most objects that its value can stand in. */
  public int depth() {
    return parts.size();
  }

  /** Whether the other field is this one, or lies inside it. */
  public boolean covers(FieldPath other) {
    return (other + ".").startsWith(this + ".");
  }

  /** The field's value; null if it is absent. */
  public JsonValue read(JsonTape tape, int object) {
    int node = find(tape, object);
    return node == JsonTape.NONE ? JsonValue.NULL : tape.value(node);
  }

  /** The field's node, or {@link JsonTape#NONE}. */
  public int find(JsonTape tape, int object) {
    int node = object;
    int part = 0;
    while (part < names.length && node != JsonTape.NONE) {
      JsonName[] choices = names[part];
      int parent = node;
      int extra = choices.length;
      do {
        node = tape.field(parent, choices[--extra].text());
      } while (node == JsonTape.NONE && extra > 0);
      part += extra + 1;
    }
    return node;
  }

  /** Replaces the field, or adds it, with the objects on the way to it. */
  public void write(JsonTape tape, int object, JsonValue value) {
    int parent = object;
    int part = 0;
    while (true) {
      JsonName[] choices = names[part];
      int extra = choices.length - 1;
      while (extra > 0 && tape.field(parent, choices[extra].text()) == JsonTape.NONE) {
        extra--;
      }
      part += extra + 1;
      if (part == names.length) {
        tape.put(parent, choices[extra], value);
        return;
      }
      parent = tape.edit(parent, choices[extra]);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FieldPath that && parts.equals(that.parts);
  }

  @Override
  public int hashCode() {
    return parts.hashCode();
  }

  @Override
  public String toString() {
    return names[0][names.length - 1].text();
  }
}
