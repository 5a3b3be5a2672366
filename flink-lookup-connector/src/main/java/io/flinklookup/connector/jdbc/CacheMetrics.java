package io.flinklookup.connector.jdbc;

import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.runtime.metrics.MetricNames;

/** A subtask's view of a cache, under the names that Flink's own lookup caches use. */
final class CacheMetrics {
  final Counter hits;
  final Counter misses;

  /** What is behind the cache. Any thread may ask. */
  interface Loads {
    long count();

    long failures();

    long latestMillis();

    long rows();

    long bytes();
  }

  CacheMetrics(MetricGroup operator, String table, Loads loads) {
    MetricGroup cache = operator.addGroup("table", table).addGroup("cache");
    hits = cache.counter(MetricNames.HIT_COUNT);
    misses = cache.counter(MetricNames.MISS_COUNT);
    cache.gauge(MetricNames.LOAD_COUNT, loads::count);
    cache.gauge(MetricNames.NUM_LOAD_FAILURES, loads::failures);
    cache.gauge(MetricNames.LATEST_LOAD_TIME, loads::latestMillis);
    cache.gauge(MetricNames.NUM_CACHED_RECORDS, loads::rows);
    cache.gauge(MetricNames.NUM_CACHED_BYTES, loads::bytes);
  }
}
