package io.flinklookup.connector.jdbc;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.loaded.KeyHistory;
import io.flinklookup.core.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

/**
 * A table's keys, fetched as they are needed. Those that are asked for while a query runs go into
 * the next one together, and no key is in two at once.
 */
final class KeyCache implements SharedSources.Source {
  private static final int MOST_CONNECTIONS = 8;

  private static final long LINGER_NANOS = 50_000;

  /** It stays after its time, as the stale answer during an outage. */
  private record Cached(CompletableFuture<Table<?>> done, KeyHistory history, long expires) {}

  private final DatabaseContent content;
  private final Caching.OnDemand rules;
  private final Cache<Key, Cached> cache;
  private final Map<Key, CompletableFuture<Table<?>>> inFlight = new ConcurrentHashMap<>();
  private final BlockingQueue<Key> wanted = new LinkedBlockingQueue<>();
  private final Map<Thread, KeyQueries> workers = new HashMap<>();
  private final Retries retries;
  private final boolean needsNewest;
  private final LongAdder queries = new LongAdder();
  private final LongAdder bytes = new LongAdder();
  private volatile long latestMillis;

  KeyCache(DatabaseContent content, Caching.OnDemand rules, boolean needsNewest) {
    this.content = content;
    this.rules = rules;
    this.cache =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(rules.maxRows())
            .<Key, Cached>weigher((key, cached) -> Math.max(1, cached.history().versions().size()))
            .removalListener(
                (key, cached, cause) -> bytes.add(cached == null ? 0 : -cached.history().bytes()))
            .build();
    this.retries = new Retries(content.database(), content.database().maxWait());
    this.needsNewest = needsNewest;
  }

  /** Each subtask brings a connection. */
  @Override
  public void join() {
    if (workers.size() < MOST_CONNECTIONS) {
      var source = new KeyQueries(content, rules.missTtl(), needsNewest);
      var worker = new Thread(() -> work(source), "queries of " + content.definition().name());
      worker.setDaemon(true);
      workers.put(worker, source);
      worker.start();
    }
  }

  @Override
  public CompletableFuture<Table<?>> request(Key asked, CacheMetrics metrics) {
    Key key = content.definition().matching().probe(asked);
    Cached cached = rules.maxRows() == 0 ? null : cache.getIfPresent(key);
    if (cached != null && cached.expires() - System.nanoTime() > 0) {
      metrics.hits.inc();
      return cached.done();
    }
    metrics.misses.inc();
    var future = new CompletableFuture<Table<?>>();
    CompletableFuture<Table<?>> running = inFlight.putIfAbsent(key, future);
    if (running == null) {
      wanted.add(key);
    }
    return running == null ? future : running;
  }

  @Override
  public boolean isWhole() {
    return false;
  }

  @Override
  public void close() {
    workers.forEach(
        (worker, source) -> {
          worker.interrupt();
          source.close();
        });
  }

  @Override
  public long count() {
    return queries.sum();
  }

  @Override
  public long failures() {
    return retries.failures();
  }

  @Override
  public long latestMillis() {
    return latestMillis;
  }

  @Override
  public long rows() {
    return cache.policy().eviction().orElseThrow().weightedSize().orElse(0);
  }

  @Override
  public long bytes() {
    return bytes.sum();
  }

  private void work(KeyQueries source) {
    try (source) {
      while (true) {
        List<Key> keys = nextKeys();

        try {
          fetch(keys, source);
        } catch (Retries.Outage e) {
          keys.forEach(key -> requireNonNull(inFlight.remove(key)).complete(duringOutage(key, e)));
        } catch (RuntimeException | Error e) {
          keys.stream()
              .map(inFlight::remove)
              .filter(Objects::nonNull)
              .forEach(future -> future.completeExceptionally(e));
        }
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * A query costs as much as dozens of keys, so one worker at a time gathers them, and waits a
   * moment for more.
   */
  private synchronized List<Key> nextKeys() throws InterruptedException {
    List<Key> keys = new ArrayList<>(List.of(wanted.take()));
    if (wanted.size() < KeyQueries.MOST_KEYS / 8) {
      LockSupport.parkNanos(LINGER_NANOS);
    }
    wanted.drainTo(keys, KeyQueries.MOST_KEYS - 1);
    return keys;
  }

  private void fetch(List<Key> keys, KeyQueries source) {
    long start = System.nanoTime();
    List<KeyHistory> histories = retries.run(() -> source.fetch(keys));
    queries.increment();
    latestMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
    for (int i = 0; i < keys.size(); i++) {
      KeyHistory history = histories.get(i);
      if (rules.maxRows() > 0) {
        bytes.add(history.bytes());
        cache.put(
            keys.get(i),
            new Cached(
                CompletableFuture.completedFuture(history),
                history,
                start + (history.versions().isEmpty() ? rules.missTtl() : rules.ttl()).toNanos()));
      }
      requireNonNull(inFlight.remove(keys.get(i))).complete(history);
    }
  }

  /** That a key had no rows is no answer once its time is over. */
  private KeyHistory duringOutage(Key key, Retries.Outage outage) {
    Cached old = content.database().stale() ? cache.getIfPresent(key) : null;
    return old != null && !old.history().versions().isEmpty()
        ? old.history().asStale()
        : KeyHistory.unavailable(
            content.definition().validity().history(), String.valueOf(outage.getMessage()));
  }
}
