package io.flinklookup.core.dedup;

import io.flinklookup.core.json.Json;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.key.KeyJson;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.step.Rejection;
import io.flinklookup.core.time.Times;
import org.jspecify.annotations.Nullable;

/**
 * An event that did not pass, as it is reported.
 *
 * @param error why it could not be judged; null for a duplicate
 */
public record Verdict(
    String step,
    @Nullable Outcome error,
    @Nullable Key key,
    long time,
    @Nullable String detail,
    @Nullable String source)
    implements Rejection {
  /** Why the event cannot be judged at all; null if it has a key and a time. */
  public static <B> @Nullable Verdict ofUnfit(
      DedupRules rules, DedupEvents<B, ?> reader, B events, int index, @Nullable String source) {
    Key key = null;
    try {
      key = reader.key(events, index);
      return rules.clock() == DedupRules.Clock.EVENT && reader.time(events, index) == Times.NONE
          ? new Verdict(rules.step(), Outcome.NO_TIME, key, Times.NONE, null, source)
          : null;
    } catch (BadValueException e) {
      return new Verdict(
          rules.step(),
          key == null ? Outcome.BAD_KEY : Outcome.BAD_TIME,
          key,
          Times.NONE,
          e.reason(),
          source);
    }
  }

  @Override
  public String reason() {
    return error == null ? "duplicate" : error.label();
  }

  @Override
  public String message() {
    return reason()
        + (key == null ? "" : " for key " + key)
        + (Times.isInstant(time) ? " at " + Times.format(time) : "")
        + (detail == null ? "" : ": " + detail);
  }

  /** Its record in the audit. */
  public JsonValue notice() {
    return Json.write(
        json -> {
          json.writeStartObject();
          json.writeStringField("step", step());
          json.writeStringField("outcome", reason());
          json.writeFieldName("key");
          KeyJson.write(key(), json);
          json.writeStringField("time", Times.format(time()));
          json.writeStringField("source", source());
          json.writeEndObject();
        });
  }
}
