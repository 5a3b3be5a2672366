package io.flinklookup.jobs.yaml;

import io.flinklookup.core.problem.InputException;
import java.util.List;

/** The job file, or the call that names it, is wrong. Nothing has been run. */
public final class JobFileException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final List<String> mistakes;

  public JobFileException(List<String> mistakes) {
    super(String.join("\n", mistakes));
    this.mistakes = List.copyOf(mistakes);
  }

  public JobFileException(InputException cause) {
    this(List.of(String.valueOf(cause.getMessage())));
  }

  public List<String> mistakes() {
    return mistakes;
  }
}
