package io.flinklookup.core.table;

/** How a table's rows relate to time. */
public enum History {
  /** Every row always holds. */
  STATIC,
  /** A row holds from its effective time until the key's next row, or until its own end. */
  CHANGES,
  /** The rows of one effective time replace the whole table. */
  SNAPSHOTS
}
