package io.flinklookup.core.live;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.key.Key;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Numbered pages of bytes for each key. A page is replaced whole, and never changed. */
public interface PageStore {
  /** The page that every key has. */
  long HEAD = Long.MIN_VALUE;

  @Nullable Slice get(Key key, long page);

  void put(Key key, long page, Slice bytes);

  void remove(Key key, long page);

  /** The keys that pass the test, which may read pages but not write them. */
  List<Key> keys(Predicate<Key> test);

  /** A hint that the head pages of these keys are about to be read. Null keys are passed over. */
  default void prefetch(@Nullable Key[] keys) {}
}
