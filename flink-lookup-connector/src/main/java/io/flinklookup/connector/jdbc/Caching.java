package io.flinklookup.connector.jdbc;

import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How much of a database's table is kept in memory. */
public sealed interface Caching extends Serializable {
  /**
   * All of it, once in each TaskManager.
   *
   * @param refresh how often it is loaded anew; null for never
   */
  record OnStart(@Nullable Duration refresh) implements Caching {}

  /**
   * The histories of the keys that were asked for, in each TaskManager. A key that has no rows
   * counts as one.
   */
  record OnDemand(long maxRows, Duration ttl, Duration missTtl) implements Caching {
    public static final OnDemand DEFAULT =
        new OnDemand(100_000, Duration.ofMinutes(10), Duration.ofMinutes(1));
    public static final OnDemand NONE = new OnDemand(0, Duration.ZERO, Duration.ZERO);
  }
}
