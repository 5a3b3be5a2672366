package io.flinklookup.core.json;

import java.util.Arrays;

/** Where an object holds a name twice, keeps the last, as other JSON readers do. */
final class RepeatedFields {
  private static final int FIBONACCI = 0x9E3779B9;

  /** An open-addressed set of the current object's fields: a slot counts if the object owns it. */
  private int[] fields = new int[0];

  private int[] owners = new int[0];

  void drop(JsonTape tape, int object, int fieldCount) {
    if (fieldCount < 2) {
      return;
    }
    if (fields.length < fieldCount * 4) {
      fields = new int[Integer.highestOneBit(fieldCount) * 8];
      owners = new int[fields.length];
      Arrays.fill(owners, JsonTape.NONE);
    }
    boolean repeated = false;
    for (int field = tape.firstChild(object); field != JsonTape.NONE; field = tape.next(field)) {
      int slot = slotOf(tape, object, field);
      repeated |= owners[slot] == object;
      owners[slot] = object;
      fields[slot] = field;
    }
    if (repeated) {
      keepLast(tape, object);
    }
  }

  private void keepLast(JsonTape tape, int object) {
    int kept = JsonTape.NONE;
    for (int field = tape.firstChild(object); field != JsonTape.NONE; field = tape.next(field)) {
      if (fields[slotOf(tape, object, field)] == field) {
        tape.link(object, kept, field);
        kept = field;
      }
    }
    tape.markEdited(object);
  }

  private int slotOf(JsonTape tape, int object, int field) {
    String name = tape.name(field);
    int hash = name.hashCode();
    int mask = fields.length - 1;
    int slot = (hash * FIBONACCI) >>> Integer.numberOfLeadingZeros(mask);
    while (owners[slot] == object && !tape.isNamed(fields[slot], hash, name)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}
