package io.flinklookup.core.enrich;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.json.Json;
import io.flinklookup.core.json.JsonTape;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.resolver.Resolution;
import io.flinklookup.core.resolver.Route;
import io.flinklookup.core.step.EventAccessor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Reaches the events of a block, and writes answers into them in place. */
public final class BlockAccessor implements EventAccessor<Block, Block>, BlockReading {
  private static final long serialVersionUID = 1L;

  private final Enrichment fields;
  private final Route route;
  private final transient Taken[] take;
  private final transient @Nullable JsonValue[] fixedFallbacks;
  private final transient boolean fallsBackToKey;

  public BlockAccessor(Enrichment fields, Route route) {
    this.route = route;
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
    return fields.key().read(events.tape(), events.object(index));
  }

  @Override
  public @Nullable EventTime time() {
    return fields.time();
  }

  @Override
  public void write(Block events, int index, Resolution<?> answer, Consumer<Block> out) {
    JsonTape tape = events.tape();
    int event = events.object(index);
    Object row = answer.row();
    if (row != null) {
      Route.Stop stop = route.stopOf(answer);
      for (int i = 0; i < take.length; i++) {
        take[i].target().write(tape, event, stop.value(row, i));
      }
    } else if (answer.each() == null) {
      writeFallbacks(tape, event);
    } else {
      writeArrays(tape, event, answer.each(), answer.outcome() != Outcome.HIT);
    }
    if (fields.explain() != null) {
      fields
          .explain()
          .write(tape, event, Json.write(json -> Explanation.write(route, answer, json)));
    }
  }

  private void writeFallbacks(JsonTape tape, int event) {
    // Read first: a taken field may be the key's own.
    JsonValue key = fallsBackToKey ? fields.key().asWritten(tape, event) : null;
    for (int i = 0; i < take.length; i++) {
      JsonValue value = take[i].fallback() instanceof Fallback.ToKey ? key : fixedFallbacks[i];
      if (value != null) {
        take[i].target().write(tape, event, value);
      }
    }
  }

  /** An array has a place for each of its keys, and a bitmap one for each hit. */
  private void writeArrays(
      JsonTape tape, int event, List<Resolution.Element> each, boolean missed) {
    JsonValue bitmap =
        fallsBackToKey && fields.bits() ? fields.key().asWritten(tape, event) : JsonValue.NULL;
    IntFunction<JsonValue> keys =
        fallsBackToKey && !fields.bits()
            ? fields.key().elementsAsWritten(tape, event)
            : element -> bitmap;
    for (int i = 0; i < take.length; i++) {
      List<JsonValue> values = new ArrayList<>(each.size());
      for (int element = 0; element < each.size(); element++) {
        Resolution<?> answer = each.get(element).answer();
        Object row = answer.row();
        if (row != null || !fields.bits()) {
          values.add(row != null ? route.stopOf(answer).value(row, i) : fallback(i, keys, element));
        }
      }
      boolean fallsBack = missed && fields.bits() && !(take[i].fallback() instanceof Fallback.None);
      take[i]
          .target()
          .write(tape, event, fallsBack ? fallback(i, keys, 0) : JsonValue.array(values));
    }
  }

  private JsonValue fallback(int taken, IntFunction<JsonValue> keys, int element) {
    return take[taken].fallback() instanceof Fallback.ToKey
        ? keys.apply(element)
        : Objects.requireNonNullElse(fixedFallbacks[taken], JsonValue.NULL);
  }

  private Object readResolve() {
    return new BlockAccessor(fields, route);
  }
}
