package io.flinklookup.jobs.offline;

import io.flinklookup.core.json.FieldChange;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.trace.Trace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One event's way through a job.
 *
 * @param event null for a line that gave none
 * @param results what would be written for it
 */
public record Story(
    String source, @Nullable JsonValue event, List<Turn> turns, List<JsonValue> results) {
  /**
   * What one step did.
   *
   * @param outcome that of a lookup; else null
   * @param fate {@code passed}, {@code dropped}, {@code duplicate} or {@code rejected}
   */
  public record Turn(
      String step,
      @Nullable Outcome outcome,
      String fate,
      @Nullable String message,
      List<FieldChange> changes,
      List<Trace> traces) {}

  /** {@code written}, or else what ended it. */
  public String fate() {
    return results.isEmpty() ? turns.get(turns.size() - 1).fate() : "written";
  }
}
