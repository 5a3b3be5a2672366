package io.flinklookup.jobs.benchmark.stream;

import io.flinklookup.jobs.benchmark.Keys;

/**
 * The keys and versions of a stream benchmark's table. Row n is a version of key n modulo the keys.
 */
enum Shape {
  PLAIN(Keys.SHORT, 100_000, 10),
  LONG_KEYS(Keys.LONG, 100_000, 10),
  NON_ASCII(Keys.NON_ASCII, 100_000, 10),
  /** All events ask for one key. */
  HOT_KEY(Keys.SHORT, 100_000, 10),
  VERSIONS(Keys.SHORT, 1, 100_000);

  static final long SPAN_MILLIS = 1_000_000_000;

  final int keys;
  private final Keys spelling;
  private final int versions;

  Shape(Keys spelling, int keys, int versions) {
    this.spelling = spelling;
    this.keys = keys;
    this.versions = versions;
  }

  int rows() {
    return keys * versions;
  }

  String key(long row) {
    return spelling.spell(Long.toString(keys + row % keys));
  }

  String keyOfEvent(long id) {
    return key(this == HOT_KEY ? 0 : (id * 0x9E3779B97F4A7C15L) >>> 33);
  }

  long effective(long row) {
    return row / keys * (SPAN_MILLIS / versions);
  }
}
