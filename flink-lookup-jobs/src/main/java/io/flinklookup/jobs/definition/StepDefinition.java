package io.flinklookup.jobs.definition;

import static java.util.stream.Collectors.joining;

import io.flinklookup.core.definition.Located;
import io.flinklookup.core.json.FieldPath;
import java.util.List;

/** One of a job's steps. */
public sealed interface StepDefinition permits LookupDefinition, DedupDefinition, JqDefinition {
  String name();

  StepDefinition named(String name);

  /** Its kind, table and key. */
  String shortName();

  /** What tells it from another with the same {@link #shortName}. */
  String detail();

  /** The fields of the event that it is known to read. */
  List<Located<FieldPath>> reads();

  List<FieldPath> writes();

  /** Whether the events that leave it may have any fields at all. */
  default boolean reshapes() {
    return false;
  }

  static String listed(List<FieldPath> fields) {
    return fields.stream().map(FieldPath::toString).collect(joining(", "));
  }
}
