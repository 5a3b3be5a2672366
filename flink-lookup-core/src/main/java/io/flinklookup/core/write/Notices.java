package io.flinklookup.core.write;

import com.fasterxml.jackson.core.JsonGenerator;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.block.Unreadable;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.json.Json;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.key.KeyJson;
import io.flinklookup.core.live.LateRow;
import io.flinklookup.core.live.TableMessage;
import io.flinklookup.core.resolver.Resolution;
import io.flinklookup.core.step.Finding;
import io.flinklookup.core.step.LookupRules;
import io.flinklookup.core.step.Rejection;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The records of the rejects and of the audit, each one JSON object. */
public final class Notices {
  private Notices() {}

  /** A line of the input that gave no event. */
  public static JsonValue unreadable(Unreadable line, String source) {
    return fault("input", "unreadable", line.cause(), source, line.text());
  }

  /** A record or a file of a live table that gave no rows. */
  public static JsonValue tableFault(String step, TableMessage.Fault fault) {
    return fault(
        step,
        fault.text() == null ? "refused-file" : "unreadable-row",
        fault.message(),
        fault.source(),
        fault.text());
  }

  private static JsonValue fault(
      String step, String reason, String message, String source, @Nullable Slice text) {
    return Json.write(
        json -> {
          json.writeStartObject();
          json.writeStringField("step", step);
          json.writeStringField("reason", reason);
          json.writeStringField("message", message);
          json.writeStringField("source", source);
          if (text != null) {
            json.writeStringField("text", text.toString());
            if (!Slice.of(text.toString()).equals(text)) {
              json.writeBinaryField("base64", text.copy());
            }
          }
          json.writeEndObject();
        });
  }

  public static JsonValue late(LookupRules rules, LateRow row) {
    return Json.write(
        json -> {
          json.writeStartObject();
          json.writeStringField("step", rules.step());
          json.writeStringField("outcome", "late-row");
          json.writeStringField("table", rules.table());
          json.writeStringField("key", row.key());
          json.writeStringField("from", row.from().toString());
          json.writeStringField("through", row.through().toString());
          json.writeEndObject();
        });
  }

  /** An event that a step rejected, as it reached the step. */
  public static JsonValue rejected(Block event, Rejection why) {
    return Json.write(
        json -> {
          json.writeStartObject();
          json.writeStringField("step", why.step());
          json.writeStringField("reason", why.reason());
          json.writeStringField("message", why.message());
          json.writeStringField("source", why.source());
          json.writeFieldName("event");
          event.json(0).writeTo(json);
          json.writeEndObject();
        });
  }

  public static JsonValue miss(Finding finding) {
    return Json.write(
        json -> {
          json.writeStartObject();
          json.writeStringField("step", finding.rules().step());
          json.writeStringField("outcome", finding.answer().outcome().label());
          json.writeStringField("table", finding.rules().table());
          json.writeFieldName("key");
          KeyJson.write(finding.key(), json);
          json.writeStringField("lookup-time", Times.format(finding.answer().lookupTime()));
          json.writeStringField("source", finding.source());
          if (finding.answer().stale()) {
            json.writeBooleanField("stale", true);
          }
          writeTrail(Objects.requireNonNullElse(finding.answer().trail(), List.of()), json);
          json.writeEndObject();
        });
  }

  /** Writes the field {@code tried}, unless there was only one table to try. */
  public static void writeTrail(List<Resolution.Attempt> trail, JsonGenerator json)
      throws IOException {
    if (trail.isEmpty()) {
      return;
    }
    json.writeArrayFieldStart("tried");
    for (Resolution.Attempt attempt : trail) {
      json.writeStartObject();
      json.writeStringField("table", attempt.stop().table());
      json.writeFieldName("key");
      KeyJson.write(attempt.key(), json);
      json.writeStringField("outcome", attempt.answer().outcome().label());
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
