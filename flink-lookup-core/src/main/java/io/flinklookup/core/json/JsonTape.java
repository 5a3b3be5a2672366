package io.flinklookup.core.json;

import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.Slice;
import java.util.Arrays;

/**
 * The text of many JSON objects, with a flat index of where their fields stand.
 *
 * <p>A node is an int that names an object or one of its fields. An edit appends the new text and
 * points a node at it, so text is never moved, and a value that was read stays good until {@link
 * #clear}.
 */
public final class JsonTape {
  public static final int NONE = -1;

  private static final JsonValue EMPTY_OBJECT = JsonValue.literal("{}");

  // A node is the index of its first int in `nodes`.
  private static final int NAME_HASH = 0;
  private static final int NEXT = 1;
  private static final int PREVIOUS_END = 2;
  private static final int NAME_START = 3;
  private static final int VALUE_START = 4;
  private static final int VALUE_END = 5;
  private static final int FIRST_CHILD = 6;
  private static final int EDITED = 7;
  private static final int WIDTH = 8;

  /** The first child of a value that was written whole and has not been looked into. */
  private static final int UNSCANNED = -2;

  private final ByteBuilder text = new ByteBuilder();
  private int[] nodes = new int[16 * WIDTH];
  private String[] names = new String[16];
  private int end;

  public ByteBuilder text() {
    return text;
  }

  public void clear() {
    text.clear();
    end = 0;
  }

  /** Adds a copy of the value, and returns its node. */
  public int add(JsonValue value) {
    int start = text.size();
    text.write(value.json());
    return JsonScanner.scanOne(this, start, text.size());
  }

  /** The object's field of that name; {@link #NONE} if it has none, or is no object. */
  public int field(int object, String name) {
    int hash = name.hashCode();
    int node = firstField(object);
    while (node != NONE && !isNamed(node, hash, name)) {
      node = next(node);
    }
    return node;
  }

  public int firstField(int object) {
    if (!isObject(object)) {
      return NONE;
    }
    if (firstChild(object) == UNSCANNED) {
      int scanned = JsonScanner.scanOne(this, valueStart(object), valueEnd(object));
      nodes[object + FIRST_CHILD] = firstChild(scanned);
    }
    return firstChild(object);
  }

  public int next(int node) {
    return nodes[node + NEXT];
  }

  public String name(int field) {
    return names[field / WIDTH];
  }

  public JsonValue value(int node) {
    return new JsonValue(
        isEdited(node) ? printed(node) : new Slice(text.array(), valueStart(node), valueEnd(node)));
  }

  /** Writes the node's value as it now stands. */
  public void print(int node, ByteBuilder out) {
    JsonPrinter.print(this, node, out);
  }

  /** Sets a field of the object, in its place if it is there, or else last. Returns its node. */
  int put(int object, JsonName name, JsonValue value) {
    int hash = name.text().hashCode();
    int last = NONE;
    int node = firstField(object);
    while (node != NONE && !isNamed(node, hash, name.text())) {
      last = node;
      node = next(node);
    }
    if (node == NONE) {
      node = add(object, last, name.text());
    }
    int previousEnd = text.size();
    text.write(',');
    text.write(name.encoded().asUnquotedUTF8());
    finishField(object, node, previousEnd, value);
    return node;
  }

  /** Sets a field of an outermost object to null. */
  public void setNull(int object, int field) {
    int previousEnd = text.size();
    text.write(',');
    text.write(text.array(), nameStart(field), valueStart(field) - nameStart(field));
    finishField(object, field, previousEnd, JsonValue.NULL);
  }

  /** Writes the value after the comma and name that end the text, and points the field at them. */
  private void finishField(int object, int field, int previousEnd, JsonValue value) {
    place(field, previousEnd, previousEnd + 1, text.size());
    text.write(value.json());
    close(field, text.size());
    nodes[field + FIRST_CHILD] = UNSCANNED;
    nodes[field + EDITED] = 0;
    markEdited(object);
  }

  /** The named field as an object that is about to change. Any other value gives way to one. */
  int edit(int object, JsonName name) {
    int node = field(object, name.text());
    if (node == NONE || !isObject(node)) {
      node = put(object, name, EMPTY_OBJECT);
      nodes[node + FIRST_CHILD] = NONE;
    }
    markEdited(object);
    return node;
  }

  /** Adds a node after {@code previous}, or as the parent's first. Either may be {@link #NONE}. */
  int add(int parent, int previous, String name) {
    if (end == nodes.length) {
      nodes = Arrays.copyOf(nodes, end * 2);
      names = Arrays.copyOf(names, end * 2 / WIDTH);
    }
    int node = end;
    end += WIDTH;
    names[node / WIDTH] = name;
    nodes[node + NAME_HASH] = name.hashCode();
    nodes[node + NEXT] = NONE;
    nodes[node + FIRST_CHILD] = NONE;
    nodes[node + EDITED] = 0;
    if (parent != NONE) {
      link(parent, previous, node);
    }
    return node;
  }

  void link(int parent, int previous, int node) {
    nodes[previous == NONE ? parent + FIRST_CHILD : previous + NEXT] = node;
  }

  /**
   * Records where a node starts. Only a separator may stand from {@code previousEnd} to its name.
   */
  void place(int node, int previousEnd, int nameStart, int valueStart) {
    nodes[node + PREVIOUS_END] = previousEnd;
    nodes[node + NAME_START] = nameStart;
    nodes[node + VALUE_START] = valueStart;
  }

  void close(int node, int valueEnd) {
    nodes[node + VALUE_END] = valueEnd;
  }

  void markEdited(int node) {
    nodes[node + EDITED] = 1;
  }

  boolean isEdited(int node) {
    return nodes[node + EDITED] != 0;
  }

  boolean isObject(int node) {
    return text.array()[valueStart(node)] == '{';
  }

  boolean isNamed(int node, int hash, String name) {
    return nodes[node + NAME_HASH] == hash && name(node).equals(name);
  }

  int firstChild(int node) {
    return nodes[node + FIRST_CHILD];
  }

  int previousEnd(int node) {
    return nodes[node + PREVIOUS_END];
  }

  int nameStart(int node) {
    return nodes[node + NAME_START];
  }

  int valueStart(int node) {
    return nodes[node + VALUE_START];
  }

  int valueEnd(int node) {
    return nodes[node + VALUE_END];
  }

  private Slice printed(int node) {
    var out = new ByteBuilder();
    print(node, out);
    return out.slice();
  }
}
