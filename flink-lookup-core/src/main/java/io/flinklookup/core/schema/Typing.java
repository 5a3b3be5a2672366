package io.flinklookup.core.schema;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.block.Unreadable;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.json.JsonTape;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import java.util.Set;

/** Applies a schema to the records of one file. */
public final class Typing {
  private final Schema schema;
  private final boolean cells;
  private final Slice[] nulls;
  private final Set<String> declared;

  /** Pass {@code cells} for a CSV file, in which every value is text. */
  public Typing(Schema schema, boolean cells) {
    this.schema = schema;
    this.cells = cells;
    this.nulls = schema.nulls().stream().map(Slice::of).toArray(Slice[]::new);
    this.declared =
        Set.copyOf(schema.columns().stream().map(column -> column.path().toString()).toList());
  }

  /** Types every record of the block. One that does not fit becomes unreadable, just as it came. */
  public void apply(Block block) {
    if (nulls.length == 0 && declared.isEmpty()) {
      return;
    }
    for (int i = 0; i < block.size(); i++) {
      JsonValue original = block.json(i);
      try {
        applyNulls(block.tape(), block.object(i));
        applyTypes(block.tape(), block.object(i));
      } catch (BadValueException e) {
        block.unreadable().add(new Unreadable(block.position(i), e.reason(), original.json()));
        block.remove(i);
      }
    }
    block.compact();
  }

  public void applyNulls(JsonTape tape, int object) {
    for (Slice standsForNull : nulls) {
      for (int field = tape.firstField(object); field != JsonTape.NONE; field = tape.next(field)) {
        if (tape.value(field).text().equals(standsForNull)) {
          tape.setNull(object, field);
        }
      }
    }
  }

  /**
   * Gives each declared column its type.
   *
   * @throws BadValueException if the record does not fit the schema
   */
  public void applyTypes(JsonTape tape, int object) {
    if (schema.strict()) {
      requireDeclared(tape, object, "");
    }
    schema.columns().forEach(column -> applyType(column, tape, object));
  }

  public void applyType(Column column, JsonTape tape, int object) {
    JsonValue value = column.path().read(tape, object);
    JsonValue converted = column.convert(value, cells && value.isString());
    if (!converted.equals(value)) {
      column.path().write(tape, object, converted);
    }
  }

  private void requireDeclared(JsonTape tape, int object, String prefix) {
    for (int field = tape.firstField(object); field != JsonTape.NONE; field = tape.next(field)) {
      String name = prefix + tape.name(field);
      if (declared.contains(name)) {
        continue;
      }
      if (declared.stream().noneMatch(column -> column.startsWith(name + "."))) {
        throw new BadValueException(
            "the field " + Wording.quote(name) + " is not among `columns`, and `strict` is set");
      }
      requireDeclared(tape, field, name + ".");
    }
  }
}
