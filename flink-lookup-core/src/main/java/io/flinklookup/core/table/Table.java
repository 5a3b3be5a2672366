package io.flinklookup.core.table;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.match.KeyIndex;
import io.flinklookup.core.match.Matching;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table as the resolver sees it, wherever it lives. It answers questions of order and applies no
 * rules. A key has at most one version at each effective time. Times are those of {@link
 * io.flinklookup.core.time.Times}.
 *
 * @param <R> the type of its rows
 */
public interface Table<R> {
  History history();

  /** How its keys compare. The other methods take keys as they are stored. */
  default Matching matching() {
    return Matching.PLAIN;
  }

  /** Finds its keys; null if they match exactly. */
  default @Nullable KeyIndex keyIndex() {
    return null;
  }

  /** The key's latest version that starts at or before the time. */
  @Nullable Version<R> atOrBefore(Key key, long time);

  /** The key's earliest version that starts after the time. */
  @Nullable Version<R> after(Key key, long time);

  /**
   * The time of the latest snapshot at or before the time; {@link
   * io.flinklookup.core.time.Times#NONE} if there is none.
   */
  long snapshotAt(long time);

  /**
   * The time of the earliest snapshot after the time; {@link io.flinklookup.core.time.Times#NONE}
   * if there is none.
   */
  long snapshotAfter(long time);

  /**
   * When the newest data is read: at the latest effective time of any row, {@link
   * io.flinklookup.core.time.Times#FOREVER} aside, or, in a live table, at the job's first start.
   */
  long newest();

  /** Every key that it can list, as it is stored. */
  default Stream<Key> keys() {
    return Stream.empty();
  }

  /** Why its source cannot be read; null if it can. */
  default @Nullable String failure() {
    return null;
  }

  /** Whether rows keep coming. */
  default boolean isLive() {
    return false;
  }

  /** No further row is expected that takes effect at or before this time. */
  long completeThrough();

  /** Whether data that may bear on this time was refused. */
  default boolean isStaleAt(long time) {
    return false;
  }

  /** Answers for earlier times are no longer known. */
  long keptFrom();

  /** A hint that each key is about to be asked for at its time. Null keys are passed over. */
  default void prefetch(@Nullable Key[] keys, long[] times) {}
}
