package io.flinklookup.core.yaml;

import io.flinklookup.core.problem.InputException;
import java.util.List;

/** A job, a table's definition or the call that names it is wrong. Nothing has been run. */
public final class DefinitionException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final List<String> mistakes;

  public DefinitionException(List<String> mistakes) {
    super(String.join("\n", mistakes));
    this.mistakes = List.copyOf(mistakes);
  }

  public DefinitionException(String mistake) {
    this(List.of(mistake));
  }

  public DefinitionException(InputException cause) {
    this(String.valueOf(cause.getMessage()));
  }

  public List<String> mistakes() {
    return mistakes;
  }
}
