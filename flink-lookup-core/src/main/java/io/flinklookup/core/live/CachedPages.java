package io.flinklookup.core.live;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.key.Key;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the pages that were used of late in the heap, in front of a slow store. Every write goes
 * through, so the store alone is the state.
 */
public final class CachedPages implements PageStore {
  /** No page is empty. */
  private static final Slice ABSENT = Slice.of("");

  /** An array's header, and its share of the slots. */
  private static final int BYTES_A_PAGE = 48;

  private final PageStore store;
  private final LongSupplier heapLimit;
  private HeapPages recent = new HeapPages();
  private HeapPages older = new HeapPages();

  public CachedPages(PageStore store, LongSupplier heapLimit) {
    this.store = store;
    this.heapLimit = heapLimit;
  }

  @Override
  public @Nullable Slice get(Key key, long page) {
    Slice content = recent.get(key, page);
    if (content == null) {
      content = older.get(key, page);
      if (content == null) {
        content = Objects.requireNonNullElse(store.get(key, page), ABSENT);
      }
      keep(key, page, content);
    }
    return content.length() == 0 ? null : content;
  }

  @Override
  public void put(Key key, long page, Slice content) {
    store.put(key, page, content);
    keep(key, page, content);
  }

  @Override
  public void remove(Key key, long page) {
    store.remove(key, page);
    keep(key, page, ABSENT);
  }

  @Override
  public List<Key> keys(Predicate<Key> test) {
    return store.keys(test);
  }

  @Override
  public void prefetch(@Nullable Key[] keys) {
    recent.prefetch(keys);
  }

  /** Two generations spare the bookkeeping of an order: what is still in use moves up. */
  private void keep(Key key, long page, Slice content) {
    recent.put(key, page, content);
    if (recent.bytes() + (long) recent.size() * BYTES_A_PAGE > heapLimit.getAsLong() / 2) {
      older = recent;
      recent = new HeapPages();
    }
  }
}
