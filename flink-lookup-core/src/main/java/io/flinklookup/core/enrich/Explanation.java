package io.flinklookup.core.enrich;

import com.fasterxml.jackson.core.JsonGenerator;
import io.flinklookup.core.key.KeyJson;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.resolver.Resolution;
import io.flinklookup.core.resolver.Route;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import io.flinklookup.core.write.Notices;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Why a lookup ended as it did.
 *
 * @param table the one that answered, or in which it missed
 * @param effective of the version that answered, or that is deleted or too old; else {@link
 *     Times#NONE}
 * @param source where that version was read
 */
public record Explanation(
    Outcome outcome,
    String table,
    long effective,
    @Nullable String source,
    boolean stale,
    List<Resolution.Attempt> tried) {
  public static Explanation of(Route route, Resolution<?> answer) {
    return of(route.stopOf(answer), answer);
  }

  public static Explanation of(Route.Stop stop, Resolution<?> answer) {
    Version<?> version = answer.version();
    return new Explanation(
        answer.outcome(),
        stop.table(),
        version == null ? Times.NONE : version.effective(),
        version == null ? null : stop.source(version.row()),
        answer.stale(),
        Objects.requireNonNullElse(answer.trail(), List.of()));
  }

  /** An object; or for an array or a bitmap, one for each of its keys. */
  public static void write(Route route, Resolution<?> answer, JsonGenerator json)
      throws IOException {
    if (answer.each() == null) {
      json.writeStartObject();
      of(route, answer).writeFields(json);
      json.writeEndObject();
      return;
    }
    json.writeStartArray();
    for (Resolution.Element element : answer.each()) {
      json.writeStartObject();
      json.writeFieldName("key");
      KeyJson.write(element.key(), json);
      of(route, element.answer()).writeFields(json);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  public void writeFields(JsonGenerator json) throws IOException {
    json.writeStringField("outcome", outcome.label());
    json.writeStringField("table", table);
    json.writeStringField("effective", Times.format(effective));
    json.writeStringField("source", source);
    if (stale) {
      json.writeBooleanField("stale", true);
    }
    Notices.writeTrail(tried, json);
  }
}
