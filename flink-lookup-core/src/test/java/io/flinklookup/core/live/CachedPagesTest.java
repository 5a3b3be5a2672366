package io.flinklookup.core.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.key.Key;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class CachedPagesTest {
  @ParameterizedTest
  @ValueSource(longs = {0, 2_000, Long.MAX_VALUE})
  void itAnswersAsItsStoreWouldAndKeepsItWhole(long heapLimit) {
    var random = new Random(5);
    var model = new MapStore();
    var store = new MapStore();
    var cached = new CachedPages(store, () -> heapLimit);
    for (int i = 0; i < 5_000; i++) {
      Key key = Key.of("k" + random.nextInt(30));
      long page = random.nextInt(3);
      int action = random.nextInt(4);
      for (PageStore pages : List.of(model, cached)) {
        if (action == 0) {
          pages.put(key, page, Slice.of("v" + i));
        } else if (action == 1) {
          pages.remove(key, page);
        }
      }
      assertThat(cached.get(key, page)).isEqualTo(model.get(key, page));
    }

    assertThat(store.pages).isEqualTo(model.pages);
    assertThat(store.reads <= 90).isEqualTo(heapLimit == Long.MAX_VALUE);
  }
}
