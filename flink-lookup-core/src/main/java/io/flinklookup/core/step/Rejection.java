package io.flinklookup.core.step;

import org.jspecify.annotations.Nullable;

/** Why a step rejected an event. */
public interface Rejection {
  String step();

  /** A word, such as {@code not-found}. */
  String reason();

  /** The cause, in a sentence that leaves out the event's place. */
  String message();

  /** The event's place, such as {@code file:line}. */
  @Nullable String source();

  default String describe() {
    return (source() == null ? "" : source() + ": ") + "step `" + step() + "`: " + message();
  }
}
