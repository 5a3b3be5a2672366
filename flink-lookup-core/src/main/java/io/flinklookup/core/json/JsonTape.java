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
  private static final int TYPICAL_FIELD_BYTES = 12;

  private static final JsonValue EMPTY_OBJECT = JsonValue.literal("{}");

  // A node is the index of its first int in `nodes`.
  private static final int NAME = 0;
  private static final int NEXT = 1;
  private static final int PREVIOUS_END = 2;
  private static final int NAME_START = 3;
  private static final int VALUE_START = 4;
  private static final int VALUE_END = 5;
  private static final int STATE = 6;
  private static final int WIDTH = 10;

  // These count only once a node is INDEXED or EDITED.
  private static final int FIRST_CHILD = 7;
  private static final int LAST_CHILD = 8;

  /** One bit for each child's name id, modulo 32: a name that is absent mostly needs no search. */
  private static final int NAME_BITS = 9;

  /** A scalar, or a value that was written whole and has not been looked into. */
  private static final int OPAQUE = 0;

  private static final int INDEXED = 1;

  /** Its own text is out of date, and its children say what it holds. */
  private static final int EDITED = 2;

  private final ByteBuilder text = new ByteBuilder();
  private final NameTable names = new NameTable();
  private int[] nodes = new int[16 * WIDTH];
  private int end;

  public ByteBuilder text() {
    return text;
  }

  public void clear() {
    text.clear();
    names.trim();
    end = 0;
  }

  /**
   * Makes room for about so much text, and for the edits that follow, so that a new tape need not
   * grow by steps.
   */
  public void expect(long bytes) {
    text.ensureCapacity((int) (bytes * 3 / 2));
    int ints = (int) (bytes / TYPICAL_FIELD_BYTES) * WIDTH;
    nodes = ints > nodes.length ? Arrays.copyOf(nodes, ints) : nodes;
  }

  /** Adds a copy of the value, and returns its node. */
  public int add(JsonValue value) {
    int start = text.size();
    text.write(value.json());
    return JsonScanner.scanOne(this, start, text.size());
  }

  /** The object's field of that name; {@link #NONE} if it has none, or is no object. */
  public int field(int object, String name) {
    return field(object, names.idOf(name));
  }

  private int field(int object, int name) {
    int node = firstField(object);
    if (node == NONE || (nodes[object + NAME_BITS] & (1 << name)) == 0) {
      return NONE;
    }
    while (node != NONE && nameId(node) != name) {
      node = next(node);
    }
    return node;
  }

  public int firstField(int object) {
    if (!isObject(object)) {
      return NONE;
    }
    if (nodes[object + STATE] == OPAQUE) {
      int scanned = JsonScanner.scanOne(this, valueStart(object), valueEnd(object));
      System.arraycopy(nodes, scanned + STATE, nodes, object + STATE, WIDTH - STATE);
    }
    return firstChild(object);
  }

  public int next(int node) {
    return nodes[node + NEXT];
  }

  public String name(int field) {
    return names.text(nameId(field));
  }

  public JsonValue value(int node) {
    return new JsonValue(
        isEdited(node) ? printed(node) : new Slice(text.array(), valueStart(node), valueEnd(node)));
  }

  /** Writes the node's value as it now stands. */
  public void print(int node, ByteBuilder out) {
    JsonPrinter.print(this, node, out);
  }

  /** Sets a field of an outermost object to null. */
  public void setNull(int object, int field) {
    set(
        object,
        field,
        nameId(field),
        new Slice(text.array(), nameStart(field), valueStart(field)),
        JsonValue.NULL);
  }

  /** Sets a field of the object, in its place if it is there, or else last. Returns its node. */
  int put(int object, JsonName name, JsonValue value) {
    int id = names.idOf(name.text());
    return set(object, field(object, id), id, Slice.of(name.encoded().asUnquotedUTF8()), value);
  }

  /** The named field as an object that is about to change. Any other value gives way to one. */
  int edit(int object, JsonName name) {
    int node = field(object, name.text());
    if (node == NONE || !isObject(node)) {
      node = put(object, name, EMPTY_OBJECT);
      open(node);
    }
    markEdited(object);
    return node;
  }

  /**
   * Writes a comma, the label ({@code "name":}) and the value, and points the field or a new one at
   * them.
   */
  private int set(int object, int field, int name, Slice label, JsonValue value) {
    int comma = text.reserve(1 + label.length() + value.json().length());
    int valueStart = comma + 1 + label.length();
    text.array()[comma] = ',';
    label.copyTo(text.array(), comma + 1);
    value.json().copyTo(text.array(), valueStart);
    int node = field;
    if (node == NONE) {
      node = append(object, name, comma, comma + 1, valueStart);
    } else {
      place(node, comma, comma + 1, valueStart);
    }
    close(node, text.size());
    markEdited(object);
    return node;
  }

  /** A node that has no parent, with its value at this place. */
  int root(int start) {
    return newNode(NameTable.UNNAMED, NONE, start, start);
  }

  /** Makes the node a container with no children yet. */
  void open(int node) {
    nodes[node + STATE] = INDEXED;
    nodes[node + FIRST_CHILD] = NONE;
    nodes[node + LAST_CHILD] = NONE;
    nodes[node + NAME_BITS] = 0;
  }

  /** Adds a last child. */
  int append(int parent, int name, int previousEnd, int nameStart, int valueStart) {
    int node = follow(parent, nodes[parent + LAST_CHILD], name, previousEnd, nameStart, valueStart);
    seal(parent, node, nodes[parent + NAME_BITS] | (1 << name));
    return node;
  }

  /** Adds one of a run of children, after which the parent must be {@linkplain #seal sealed}. */
  int follow(int parent, int previous, int name, int previousEnd, int nameStart, int valueStart) {
    int node = newNode(name, previousEnd, nameStart, valueStart);
    link(parent, previous, node);
    return node;
  }

  void seal(int parent, int lastChild, int nameBits) {
    nodes[parent + LAST_CHILD] = lastChild;
    nodes[parent + NAME_BITS] = nameBits;
  }

  private int newNode(int name, int previousEnd, int nameStart, int valueStart) {
    int node = end;
    if (node == nodes.length) {
      nodes = Arrays.copyOf(nodes, node * 2);
    }
    end = node + WIDTH;
    nodes[node + NAME] = name;
    nodes[node + NEXT] = NONE;
    place(node, previousEnd, nameStart, valueStart);
    return node;
  }

  void link(int parent, int previous, int node) {
    nodes[previous == NONE ? parent + FIRST_CHILD : previous + NEXT] = node;
  }

  /**
   * Records where a node starts. Only a separator may stand from {@code previousEnd} to its name.
   */
  private void place(int node, int previousEnd, int nameStart, int valueStart) {
    nodes[node + STATE] = OPAQUE;
    nodes[node + PREVIOUS_END] = previousEnd;
    nodes[node + NAME_START] = nameStart;
    nodes[node + VALUE_START] = valueStart;
  }

  void close(int node, int valueEnd) {
    nodes[node + VALUE_END] = valueEnd;
  }

  void markEdited(int node) {
    nodes[node + STATE] = EDITED;
  }

  NameTable names() {
    return names;
  }

  boolean isEdited(int node) {
    return nodes[node + STATE] == EDITED;
  }

  public boolean isObject(int node) {
    return text.array()[valueStart(node)] == '{';
  }

  int nameId(int node) {
    return nodes[node + NAME];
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
