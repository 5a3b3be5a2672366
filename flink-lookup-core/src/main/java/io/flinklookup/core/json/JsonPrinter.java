package io.flinklookup.core.json;

import io.flinklookup.core.bytes.ByteBuilder;

/** Writes a node of a tape, copying each run of untouched neighbours in one piece. */
final class JsonPrinter {
  private JsonPrinter() {}

  static void print(JsonTape tape, int node, ByteBuilder out) {
    if (!tape.isEdited(node)) {
      copy(tape, tape.valueStart(node), tape.valueEnd(node), out);
    } else if (tape.isObject(node)) {
      printObject(tape, node, out);
    } else {
      printArray(tape, node, out);
    }
  }

  private static void printObject(JsonTape tape, int object, ByteBuilder out) {
    char separator = '{';
    int field = tape.firstChild(object);
    while (field != JsonTape.NONE) {
      out.write(separator);
      separator = ',';
      int last = field;
      int next = tape.next(last);
      while (!tape.isEdited(last)
          && next != JsonTape.NONE
          && tape.previousEnd(next) == tape.valueEnd(last)) {
        last = next;
        next = tape.next(last);
      }
      if (tape.isEdited(last)) {
        copy(tape, tape.nameStart(field), tape.valueStart(last), out);
        print(tape, last, out);
      } else {
        copy(tape, tape.nameStart(field), tape.valueEnd(last), out);
      }
      field = next;
    }
    out.write('}');
  }

  /** Only the containers in an array have nodes; all between them is copied. */
  private static void printArray(JsonTape tape, int array, ByteBuilder out) {
    int copied = tape.valueStart(array);
    for (int node = tape.firstChild(array); node != JsonTape.NONE; node = tape.next(node)) {
      copy(tape, copied, tape.valueStart(node), out);
      print(tape, node, out);
      copied = tape.valueEnd(node);
    }
    copy(tape, copied, tape.valueEnd(array), out);
  }

  private static void copy(JsonTape tape, int from, int to, ByteBuilder out) {
    out.write(tape.text().array(), from, to - from);
  }
}
