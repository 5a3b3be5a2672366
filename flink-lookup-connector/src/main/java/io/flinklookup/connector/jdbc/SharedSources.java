package io.flinklookup.connector.jdbc;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.step.Tally;
import io.flinklookup.core.table.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.flink.metrics.MetricGroup;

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
    final Source source;
    int count;

    Users(Source source) {
      this.source = source;
    }
  }

  static synchronized Fetcher share(
      Object identity, Supplier<Source> opener, MetricGroup group, String table) {
    Users users = SHARED.computeIfAbsent(identity, unused -> new Users(opener.get()));
    users.count++;
    Source source = users.source;
    source.join();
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

  private static synchronized void release(Object identity, Users users) {
    if (--users.count == 0) {
      SHARED.remove(identity);
      users.source.close();
    }
  }
}
