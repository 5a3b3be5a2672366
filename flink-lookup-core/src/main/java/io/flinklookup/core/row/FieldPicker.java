package io.flinklookup.core.row;

import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.ByteCursor;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.json.JsonTape;
import io.flinklookup.core.json.JsonValue;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Turns rows that a {@link FieldPacker} packed into the {@link RowValues} of some columns, on one
 * thread.
 */
public final class FieldPicker {
  private final List<FieldPath> columns;

  /**
   * For each column the number of its field, or -1 if it is the whole row or lies inside a field.
   */
  private final int[] numbers;

  private final boolean[] seen;
  private final @Nullable Slice[] values;
  private final IntFunction<Slice> labels;
  private final JsonTape tape = new JsonTape();
  private final ByteBuilder whole = new ByteBuilder();

  public FieldPicker(FieldNames names, List<FieldPath> columns) {
    this.columns = columns;
    this.numbers =
        columns.stream()
            .mapToInt(
                column ->
                    column.equals(RowDecoder.WHOLE_ROW) ? -1 : names.numberOf(column.toString()))
            .toArray();
    this.seen = new boolean[numbers.length];
    this.values = new Slice[numbers.length];
    Map<Integer, Slice> encoded = new HashMap<>();
    this.labels =
        number ->
            encoded.computeIfAbsent(
                number, unused -> Slice.of(JsonValue.string(names.names().get(number)) + ":"));
  }

  public void write(Slice packed, ByteBuilder out) {
    Arrays.fill(values, null);
    for (var in = new ByteCursor(packed.array(), packed.from()); in.position() < packed.to(); ) {
      long number = in.readVarLong();
      Slice value = in.readSized();
      for (int column = 0; column < numbers.length; column++) {
        if (numbers[column] == number) {
          values[column] = value;
        }
      }
    }
    for (int column = 0; column < numbers.length; column++) {
      Slice value = numbers[column] < 0 ? within(packed, column) : values[column];
      out.writeSized(value == null ? JsonValue.NULL.json() : value);
    }
  }

  /** Whether any row so far had the column. */
  public boolean hasSeen(int column) {
    return numbers[column] >= 0 || seen[column] || columns.get(column).equals(RowDecoder.WHOLE_ROW);
  }

  private @Nullable Slice within(Slice packed, int column) {
    whole.clear();
    whole.write('{');
    for (var in = new ByteCursor(packed.array(), packed.from()); in.position() < packed.to(); ) {
      if (whole.size() > 1) {
        whole.write(',');
      }
      whole.write(labels.apply((int) in.readVarLong()));
      whole.write(in.readSized());
    }
    whole.write('}');
    if (columns.get(column).equals(RowDecoder.WHOLE_ROW)) {
      return whole.slice();
    }
    tape.clear();
    int node = columns.get(column).find(tape, tape.add(new JsonValue(whole.slice())));
    seen[column] |= node != JsonTape.NONE;
    return node == JsonTape.NONE ? null : tape.value(node).json();
  }
}
