package io.flinklookup.connector.jdbc;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.step.Tally;
import io.flinklookup.core.table.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.flink.metrics.MetricGroup;
import org.jspecify.annotations.Nullable;

/** Gives all subtasks of a process that read one table of one job the same cache. */
final class SharedSources {
  private static final Map<Object, Users> SHARED = new HashMap<>();

  private SharedSources() {}

  /** A cache, with what fills it. Any thread may use it. */
  interface Source extends CacheMetrics.Loads {
    /** As {@link Fetcher#request}; it counts a hit or a miss in the subtask's metrics. */
    CompletableFuture<Table<?>> request(Key key, CacheMetrics metrics);

    boolean isWhole();

    /** A further subtask uses it. */
    default void join() {}

    default void count(Tally tally) {}

    void close();
  }

  private static final class Users {
    private @Nullable Source source;
    int count;

    /** Under a lock of its own, so that a database that is away holds up no other table. */
    synchronized Source join(Supplier<Source> opener) {
      if (source == null) {
        source = opener.get();
      }
      source.join();
      return source;
    }

    synchronized void close() {
      if (source != null) {
        source.close();
      }
    }
  }

  static Fetcher share(Object identity, Supplier<Source> opener, MetricGroup group, String table) {
    Users users = acquire(identity);
    Source source;
    try {
      source = users.join(opener);
    } catch (RuntimeException | Error e) {
      release(identity, users);
      throw e;
    }
    var metrics = new CacheMetrics(group, table, source);
    return new Fetcher() {
      @Override
      public CompletableFuture<Table<?>> request(Key key) {
        return source.request(key, metrics);
      }

      @Override
      public boolean isWhole() {
        return source.isWhole();
      }

      @Override
      public void count(Tally tally) {
        source.count(tally);
      }

      @Override
      public void close() {
        release(identity, users);
      }
    };
  }

  private static synchronized Users acquire(Object identity) {
    Users users = SHARED.computeIfAbsent(identity, unused -> new Users());
    users.count++;
    return users;
  }

  private static synchronized void release(Object identity, Users users) {
    if (--users.count == 0) {
      SHARED.remove(identity);
      users.close();
    }
  }
}
