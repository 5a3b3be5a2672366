package io.flinklookup.core.resolver;

import io.flinklookup.core.problem.Wording;

/**
 * How a lookup ended. A miss is an answer; an error means that no answer can be given. Misses stand
 * in the order of how much they tell.
 */
public enum Outcome {
  HIT,
  /** A part of the event's key is null or absent. */
  NO_KEY,
  /** A part of the event's key is of no form that a key can have. */
  BAD_KEY,
  /** The lookup needs the event's time, and the event has none. */
  NO_TIME,
  /** The table has no such key, or the snapshot in effect has none. */
  NOT_FOUND,
  /** The lookup time is before the key's first version, or before the first snapshot. */
  NOT_YET,
  /** The key was deleted, or its rows had all ended. */
  DELETED,
  /** The version in effect is older than the greatest age allowed. */
  TOO_OLD,
  /** An error: the event's time cannot be read. */
  BAD_TIME,
  /** An error: the table no longer keeps the history of the lookup time. */
  EXPIRED,
  /** An error: the table is not known to be complete through the lookup time. */
  INCOMPLETE,
  /** An error: the table's database cannot be read. */
  SOURCE_ERROR,
  /** An error of a dedup step: the event came too late to be judged. */
  LATE;

  private final String label = Wording.label(this);

  /** The name that users see, such as {@code not-found}. */
  public String label() {
    return label;
  }

  public boolean isError() {
    return this == BAD_TIME
        || this == EXPIRED
        || this == INCOMPLETE
        || this == SOURCE_ERROR
        || this == LATE;
  }

  public boolean isMiss() {
    return this != HIT && !isError();
  }
}
