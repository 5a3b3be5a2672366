package io.flinklookup.core.jq;

import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.step.OnError;
import java.io.Serializable;
import java.util.List;

/**
 * A jq step.
 *
 * @param programs one, but for {@code set}
 * @param fields for {@code set}, the field that each program writes
 */
public record JqRules(
    String step, Kind kind, List<JqProgram> programs, List<FieldPath> fields, OnError onError)
    implements Serializable {
  /** What becomes of a program's results. */
  public enum Kind {
    /** The one result, or null if there is none, is written to a field. */
    SET,
    /** The event goes on if any result is neither false nor null. */
    WHERE,
    /** The results, which are objects, replace the event. */
    TRANSFORM
  }
}
