package io.flinklookup.jobs.offline;

import com.fasterxml.jackson.core.JsonGenerator;
import io.flinklookup.core.enrich.Explanation;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.step.Finding;
import io.flinklookup.core.time.Times;
import io.flinklookup.core.write.Notices;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a table says to a direct lookup.
 *
 * @param row null for a miss
 */
public record Answer(Key key, long lookupTime, Explanation why, @Nullable JsonValue row) {
  public void writeFields(JsonGenerator json) throws IOException {
    why.writeFields(json);
    json.writeFieldName("key");
    Notices.writeKey(key, json);
    json.writeStringField("lookup-time", Times.format(lookupTime));
    json.writeFieldName("row");
    Objects.requireNonNullElse(row, JsonValue.NULL).writeTo(json);
  }

  /** The outcome in a line, with the row that made it so. */
  public String describe() {
    return Finding.describe(why.outcome(), why.table(), key, lookupTime)
        + (why.source() == null ? "" : ": " + Wording.printable(why.source()))
        + (Times.isInstant(why.effective()) ? ", effective " + Times.format(why.effective()) : "")
        + (why.stale() ? " (stale)" : "");
  }
}
