package io.flinklookup.core.live;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.key.Key;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Pages in a map, which counts its reads. */
public final class MapStore implements PageStore {
  private record Id(Key key, long page) {}

  final Map<Id, Slice> pages = new HashMap<>();
  int reads;

  @Override
  public Slice get(Key key, long page) {
    reads++;
    return pages.get(new Id(key, page));
  }

  @Override
  public void put(Key key, long page, Slice bytes) {
    pages.put(new Id(key, page), bytes);
  }

  @Override
  public void remove(Key key, long page) {
    pages.remove(new Id(key, page));
  }

  @Override
  public List<Key> keys(Predicate<Key> test) {
    return pages.keySet().stream()
        .filter(id -> id.page() == HEAD)
        .map(Id::key)
        .filter(test)
        .toList();
  }
}
