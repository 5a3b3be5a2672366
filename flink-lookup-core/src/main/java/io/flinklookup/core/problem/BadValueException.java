package io.flinklookup.core.problem;

import static java.util.Objects.requireNonNull;

/** One value cannot be read. Whoever catches this knows the place, and adds it. */
public final class BadValueException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public BadValueException(String reason) {
    // A file can hold millions of bad values, and no message shows a stack trace.
    super(reason, null, false, false);
  }

  public String reason() {
    return requireNonNull(getMessage());
  }

  /** The same fault, naming the field or column that holds the value. */
  public BadValueException in(Object field) {
    return new BadValueException("`" + field + "`: " + reason());
  }
}
