package io.flinklookup.core.write;

import com.fasterxml.jackson.core.JsonGenerator;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.block.Unreadable;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.json.Json;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.step.Finding;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The records of the rejects and of the audit, each one JSON object. */
public final class Notices {
  private Notices() {}

  /** A line of the input that gave no event. */
  public static JsonValue unreadable(Unreadable line, String source) {
    return Json.write(
        json -> {
          json.writeStartObject();
          json.writeStringField("step", "input");
          json.writeStringField("reason", "unreadable");
          json.writeStringField("message", line.cause());
          json.writeStringField("source", source);
          String text = line.text().toString();
          json.writeStringField("text", text);
          if (!Slice.of(text).equals(line.text())) {
            json.writeBinaryField("base64", line.text().copy());
          }
          json.writeEndObject();
        });
  }

  /** An event that a lookup rejected, as it reached the step. */
  public static JsonValue rejected(Block event, Finding finding) {
    return Json.write(
        json -> {
          json.writeStartObject();
          json.writeStringField("step", finding.rules().step());
          json.writeStringField("reason", finding.answer().outcome().label());
          json.writeStringField("message", finding.message());
          json.writeStringField("source", finding.source());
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
          writeKey(finding.key(), json);
          json.writeStringField("lookup-time", Times.format(finding.answer().lookupTime()));
          json.writeStringField("source", finding.source());
          json.writeEndObject();
        });
  }

  /** Writes a key as text, or as an array of texts if it has several parts. */
  public static void writeKey(@Nullable Key key, JsonGenerator json) throws IOException {
    if (key == null) {
      json.writeNull();
      return;
    }
    String[] parts = key.parts().toArray(String[]::new);
    if (parts.length == 1) {
      json.writeString(parts[0]);
    } else {
      json.writeArray(parts, 0, parts.length);
    }
  }
}
