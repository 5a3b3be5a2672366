package io.flinklookup.core.dedup;

import io.flinklookup.core.key.Key;
import org.jspecify.annotations.Nullable;

/** Some of the keys that have been seen, each whole, with its sightings. */
public interface SeenKeys {
  /** What is returned may be changed, and must then be {@linkplain #put put} back. */
  @Nullable Sightings get(Key key);

  void put(Key key, Sightings sightings);

  /** Drops the keys that were last seen at or before the time. It reads all keys. */
  void forgetThrough(long time);

  /**
   * Reads where the key is most likely kept, and returns any of it, so that it is cached when it is
   * needed.
   */
  default long touch(Key key) {
    return 0;
  }
}
