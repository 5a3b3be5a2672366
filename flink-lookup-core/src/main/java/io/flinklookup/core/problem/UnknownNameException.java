package io.flinklookup.core.problem;

/** A call names a catalog, a resource, a version or a table that is not there. */
public final class UnknownNameException extends InputException {
  private static final long serialVersionUID = 1L;

  public UnknownNameException(String message) {
    super(message);
  }
}
