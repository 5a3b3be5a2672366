package io.flinklookup.connector.jdbc;

import static java.util.Objects.requireNonNull;

import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.loaded.LoadedTable;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.step.Count;
import io.flinklookup.core.step.Tally;
import io.flinklookup.core.table.Table;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.slf4j.LoggerFactory;

/** A table that is loaded anew every so often and swapped whole. */
final class RefreshedTable implements SharedSources.Source {

  private final DatabaseContent content;
  private final ScheduledExecutorService timer;
  private final AtomicLong loads = new AtomicLong();
  private final AtomicLong failures = new AtomicLong();
  private final AtomicLong uncounted = new AtomicLong();
  private volatile LoadedTable table;
  private volatile long latestMillis;

  RefreshedTable(DatabaseContent content) {
    this.content = content;
    this.table = load(content.database().maxWait());
    long interval =
        requireNonNull(((Caching.OnStart) content.database().caching()).refresh()).toMillis();
    this.timer =
        Executors.newSingleThreadScheduledExecutor(
            new ExecutorThreadFactory("refresh of " + content.definition().name()));
    var unused =
        timer.scheduleWithFixedDelay(this::refresh, interval, interval, TimeUnit.MILLISECONDS);
  }

  @Override
  public CompletableFuture<Table<?>> request(Key key, CacheMetrics metrics) {
    metrics.hits.inc();
    return CompletableFuture.completedFuture(table);
  }

  @Override
  public boolean isWhole() {
    return true;
  }

  @Override
  public void count(Tally tally) {
    tally.add(Count.FAILED_REFRESHES, uncounted.getAndSet(0));
  }

  @Override
  public void close() {
    timer.shutdownNow();
  }

  @Override
  public long count() {
    return loads.get();
  }

  @Override
  public long failures() {
    return failures.get();
  }

  @Override
  public long latestMillis() {
    return latestMillis;
  }

  @Override
  public long rows() {
    return table.report().rows();
  }

  @Override
  public long bytes() {
    return table.bytes();
  }

  private void refresh() {
    try {
      LoadedTable fresh = load(Duration.ZERO);
      // Most likely somebody is filling it again.
      if (fresh.report().rows() == 0 && rows() > 0) {
        throw new InputException(content.database().label(), "holds no rows any more");
      }
      table = fresh;
    } catch (RuntimeException | OutOfMemoryError e) {
      failures.incrementAndGet();
      uncounted.incrementAndGet();
      table = table.asStale();
      LoggerFactory.getLogger(RefreshedTable.class)
          .warn(
              "table `{}` was not refreshed, and its answers are stale until it is: {}",
              content.definition().name(),
              e.getMessage());
    }
  }

  private LoadedTable load(Duration patience) {
    long start = System.currentTimeMillis();
    LoadedTable loaded =
        content.load(
            new Retries(content.database(), patience),
            SharedTables.budget() - (loads.get() == 0 ? 0 : bytes()));
    loads.incrementAndGet();
    latestMillis = System.currentTimeMillis() - start;
    return loaded;
  }
}
