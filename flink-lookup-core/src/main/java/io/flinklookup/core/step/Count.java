package io.flinklookup.core.step;

/** What is counted about events on their way through a job, and about the rows of live tables. */
public enum Count {
  /** Bytes of input files, as they are stored. */
  BYTES,
  READ,
  /** Those that a transform made beyond one for each. */
  ADDED,
  WRITTEN,
  DROPPED,
  DUPLICATES,
  /** Those of the duplicates whose key was all null. */
  KEYLESS_DUPLICATES,
  /** Those that went on from a dedup or jq step. */
  PASSED,
  REJECTED,
  /** Those of the rejected that errors rejected, as opposed to misses. */
  ERRORS,
  /** Answers that were marked as stale. */
  STALE,
  /** Rows of a live table that came after its delay. */
  LATE_ROWS,
  /** Rows of a live table that repeat a key and time. */
  DUPLICATE_ROWS,
  /** Records of a live table that gave no row. */
  UNREADABLE_ROWS,
  /** Files of a live table that were refused. */
  REFUSED_FILES,
  /** Loads of a database's table that failed, and left the old one serving. */
  FAILED_REFRESHES
}
