package io.flinklookup.jobs.offline;

import com.fasterxml.jackson.core.JsonGenerator;
import io.flinklookup.core.enrich.Explanation;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.key.KeyJson;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.resolver.LookupOptions;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.resolver.Resolution;
import io.flinklookup.core.resolver.Route;
import io.flinklookup.core.resolver.Search;
import io.flinklookup.core.step.Finding;
import io.flinklookup.core.time.Times;
import io.flinklookup.core.trace.Trace;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the tables of a route, with whole rows, say to a direct lookup. */
public record Answer(
    Route route, @Nullable Key key, long time, LookupOptions options, Resolution<?> found) {
  /** Pass {@link Times#NONE} for the newest data. */
  public static Answer of(
      OpenTables tables, Route route, @Nullable Key key, long time, LookupOptions options) {
    LookupOptions asked =
        time == Times.NONE ? LookupOptions.NEWEST.withBits(options.bits()) : options;
    return new Answer(
        route, key, time, asked, new Search(route, tables, true).find(key, time, asked, false));
  }

  public Trace trace(OpenTables tables) {
    Trace trace = Trace.of(route, tables, key, found, options, time, "the question");
    Trace.addHints(List.of(trace));
    return trace;
  }

  public boolean isHit() {
    return found.outcome() == Outcome.HIT;
  }

  /** The row; or an array, as a step would write it. */
  public JsonValue row() {
    return found.each() == null
        ? rowOf(found)
        : JsonValue.array(
            found.each().stream()
                .map(element -> rowOf(element.answer()))
                .filter(row -> !options.bits() || !row.isNull())
                .toList());
  }

  public void writeFields(JsonGenerator json) throws IOException {
    Explanation.of(route, found).writeFields(json);
    if (found.each() == null) {
      json.writeFieldName("key");
      KeyJson.write(key, json);
    } else {
      json.writeFieldName("each");
      Explanation.write(route, found, json);
    }
    json.writeStringField("lookup-time", Times.format(found.lookupTime()));
    json.writeFieldName("row");
    row().writeTo(json);
  }

  /** The outcome, with the row that made it so: a line for each key. */
  public List<String> describe() {
    return found.each() == null || found.each().isEmpty()
        ? List.of(describe(key, found))
        : found.each().stream().map(element -> describe(element.key(), element.answer())).toList();
  }

  private String describe(@Nullable Key asked, Resolution<?> answer) {
    Explanation why = Explanation.of(route, answer);
    return Finding.describe(why.table(), asked, answer)
        + (why.source() == null ? "" : ": " + Wording.printable(why.source()))
        + (Times.isInstant(why.effective()) ? ", effective " + Times.format(why.effective()) : "")
        + (why.stale() ? " (stale)" : "");
  }

  private JsonValue rowOf(Resolution<?> answer) {
    Object row = answer.row();
    return row == null ? JsonValue.NULL : route.stopOf(answer).value(row, 0);
  }
}
