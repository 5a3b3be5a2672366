package io.flinklookup.core.step;

/** What is counted about events on their way through a job. */
public enum Count {
  /** Bytes of input files, as they are stored. */
  BYTES,
  READ,
  WRITTEN,
  DROPPED,
  REJECTED,
  /** Those of the rejected that errors rejected, as opposed to misses. */
  ERRORS
}
