package io.flinklookup.core.problem;

import java.util.Collection;
import java.util.List;

/** A file lacks columns that the job names. The caller can point at where the job names them. */
public final class UnknownColumnsException extends InputException {
  private static final long serialVersionUID = 1L;

  private final String place;
  private final List<String> unknown;
  private final List<String> present;

  public UnknownColumnsException(String place, List<String> unknown, Collection<String> present) {
    super(describe(place, unknown.get(0), present));
    this.place = place;
    this.unknown = List.copyOf(unknown);
    this.present = List.copyOf(present);
  }

  public List<String> unknown() {
    return unknown;
  }

  /** The message for one of the unknown columns. */
  public String describe(String column) {
    return describe(place, column, present);
  }

  private static String describe(String place, String column, Collection<String> present) {
    return present.isEmpty()
        ? place + " is empty, so it has no column " + Wording.quote(column)
        : place + " has no column " + Wording.quote(column) + Wording.suggest(column, present);
  }
}
