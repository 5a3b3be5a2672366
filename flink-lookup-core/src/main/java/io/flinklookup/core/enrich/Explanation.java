package io.flinklookup.core.enrich;

import com.fasterxml.jackson.core.JsonGenerator;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.resolver.Resolution;
import io.flinklookup.core.row.RowView;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Why a lookup ended as it did.
 *
 * @param effective of the version that answered, or that is deleted or too old; else {@link
 *     Times#NONE}
 * @param source where that version was read
 */
public record Explanation(
    Outcome outcome, String table, long effective, @Nullable String source, boolean stale) {
  public static <R> Explanation of(String table, Resolution<R> answer, RowView<R> rows) {
    Version<R> version = answer.version();
    return new Explanation(
        answer.outcome(),
        table,
        version == null ? Times.NONE : version.effective(),
        version == null ? null : rows.source(version.row()),
        answer.stale());
  }

  public void writeFields(JsonGenerator json) throws IOException {
    json.writeStringField("outcome", outcome.label());
    json.writeStringField("table", table);
    json.writeStringField("effective", Times.format(effective));
    json.writeStringField("source", source);
    if (stale) {
      json.writeBooleanField("stale", true);
    }
  }
}
