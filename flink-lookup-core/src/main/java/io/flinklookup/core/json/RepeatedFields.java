package io.flinklookup.core.json;

/** Where an object holds a name twice, keeps the last, as other JSON readers do. */
final class RepeatedFields {
  /** For each name, the last field that has it in the object at hand. */
  private int[] lastField = new int[0];

  void drop(JsonTape tape, int object) {
    if (lastField.length < tape.names().size()) {
      lastField = new int[tape.names().size() * 2];
    }
    for (int field = tape.firstChild(object); field != JsonTape.NONE; field = tape.next(field)) {
      lastField[tape.nameId(field)] = field;
    }
    int kept = JsonTape.NONE;
    for (int field = tape.firstChild(object); field != JsonTape.NONE; field = tape.next(field)) {
      if (lastField[tape.nameId(field)] == field) {
        tape.link(object, kept, field);
        kept = field;
      } else {
        tape.markEdited(object);
      }
    }
  }
}
