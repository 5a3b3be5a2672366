package io.flinklookup.core.resolver;

/** Where, from the lookup time, the row is sought. */
public enum Direction {
  /** The row that holds at that time. */
  BACKWARD,
  /** The first row to take effect at or after it. */
  FORWARD,
  /** Whichever of the two takes effect nearer to it; backward on a tie. */
  NEAREST
}
