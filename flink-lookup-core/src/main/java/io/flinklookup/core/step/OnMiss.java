package io.flinklookup.core.step;

/** What becomes of an event whose lookup missed. */
public enum OnMiss {
  KEEP,
  DROP,
  REJECT,
  FAIL
}
