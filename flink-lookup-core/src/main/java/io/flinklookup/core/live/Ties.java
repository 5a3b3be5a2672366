package io.flinklookup.core.live;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.step.Tally;
import io.flinklookup.core.table.Version;
import java.io.Serializable;

/** Settles rows with the same key and effective time. It never goes by which came first. */
public interface Ties extends Serializable {
  /** Whether the first counts in place of the second; false if they are the same. */
  boolean wins(Version<LiveRow> one, Version<LiveRow> other);

  /** The part of a row that makes an answer. */
  Slice values(LiveRow row);

  /** Counts the tie, and warns or fails where the table's rules say so. */
  default void report(Key key, Version<LiveRow> held, Version<LiveRow> arrived, Tally tally) {}

  default boolean differ(Version<LiveRow> one, Version<LiveRow> other) {
    return !one.endsAs(other) || !values(one.row()).equals(values(other.row()));
  }
}
