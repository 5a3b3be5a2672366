package io.flinklookup.core.enrich;

import java.io.Serializable;

/** What a miss writes into a taken field. */
public sealed interface Fallback extends Serializable {
  /** Nothing: the field stays as it was. */
  record None() implements Fallback {}

  /** A fixed value, as JSON. */
  record Value(String json) implements Fallback {}

  /** The event's key as the event has it; the parts of a composite key make an array. */
  record ToKey() implements Fallback {}
}
