package io.flinklookup.connector.jdbc;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.step.Tally;
import io.flinklookup.core.table.Table;
import java.util.concurrent.CompletableFuture;

/** A table whose rows may have to be waited for. One thread asks it. */
public interface Fetcher extends AutoCloseable {
  /**
   * A table that can answer for the key, or says why none can. The future fails only on a bad row.
   */
  CompletableFuture<Table<?>> request(Key key);

  /** Whether what it gives for one key answers for all. */
  boolean isWhole();

  /** Adds what has happened since the last call. */
  default void count(Tally tally) {}

  @Override
  void close();
}
