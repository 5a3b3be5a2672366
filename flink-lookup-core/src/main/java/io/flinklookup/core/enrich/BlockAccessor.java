package io.flinklookup.core.enrich;

import static java.util.stream.Collectors.joining;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.json.Json;
import io.flinklookup.core.json.JsonTape;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.resolver.Resolution;
import io.flinklookup.core.row.RowView;
import io.flinklookup.core.step.EventAccessor;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reaches the events of a block, and writes answers into them in place.
 *
 * @param <R> a row as the table stores it
 */
public final class BlockAccessor<R> implements EventAccessor<Block, R, Block>, BlockReading {
  private static final long serialVersionUID = 1L;

  private final Enrichment fields;
  private final RowView<R> rows;
  private final transient Taken[] take;
  private final transient @Nullable JsonValue[] fixedFallbacks;
  private final transient boolean fallsBackToKey;

  public BlockAccessor(Enrichment fields, RowView<R> rows) {
    this.rows = rows;
    this.fields = fields;
    this.take = fields.take().toArray(Taken[]::new);
    this.fixedFallbacks =
        Arrays.stream(take)
            .map(
                taken ->
                    taken.fallback() instanceof Fallback.Value fixed
                        ? JsonValue.literal(fixed.json())
                        : null)
            .toArray(JsonValue[]::new);
    this.fallsBackToKey =
        Arrays.stream(take).anyMatch(taken -> taken.fallback() instanceof Fallback.ToKey);
  }

  @Override
  public @Nullable Key key(Block events, int index) {
    return Key.read(fields.key(), events.tape(), events.object(index));
  }

  @Override
  public @Nullable EventTime time() {
    return fields.time();
  }

  @Override
  public void write(Block events, int index, Resolution<R> answer, Consumer<Block> out) {
    JsonTape tape = events.tape();
    int event = events.object(index);
    R row = answer.row();
    if (row == null) {
      writeFallbacks(tape, event);
    } else {
      for (Taken taken : take) {
        taken.target().write(tape, event, rows.value(row, taken.column()));
      }
    }
    if (fields.explain() != null) {
      fields.explain().write(tape, event, explanation(answer));
    }
  }

  private void writeFallbacks(JsonTape tape, int event) {
    // Read first: a taken field may be the key's own.
    JsonValue key = fallsBackToKey ? keyAsWritten(tape, event) : null;
    for (int i = 0; i < take.length; i++) {
      JsonValue value = take[i].fallback() instanceof Fallback.ToKey ? key : fixedFallbacks[i];
      if (value != null) {
        take[i].target().write(tape, event, value);
      }
    }
  }

  private JsonValue keyAsWritten(JsonTape tape, int event) {
    if (fields.key().size() == 1) {
      return fields.key().get(0).read(tape, event);
    }
    return JsonValue.literal(
        fields.key().stream()
            .map(part -> part.read(tape, event).toString())
            .collect(joining(",", "[", "]")));
  }

  private JsonValue explanation(Resolution<R> answer) {
    return Json.write(
        json -> {
          json.writeStartObject();
          Explanation.of(fields.table(), answer, rows).writeFields(json);
          json.writeEndObject();
        });
  }

  private Object readResolve() {
    return new BlockAccessor<>(fields, rows);
  }
}
