package io.flinklookup.core.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.key.Key;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

final class HeapPagesTest {
  @Property(seed = "11", tries = 50)
  void agreesWithAMapAndACopyStaysAsItWas(@ForAll long seed) throws IOException {
    var random = new Random(seed);
    var pages = new HeapPages();
    var model = new MapStore();
    for (int removals : List.of(2, 9, 5)) {
      HeapPages copy = pages.copy();
      byte[] before = Stored.write(1, pages::write);
      for (int i = 0; i < 1_000; i++) {
        Key key = Key.of("k" + random.nextInt(100));
        long page = PageStore.HEAD + random.nextInt(2);
        boolean removes = random.nextInt(10) < removals;
        for (PageStore store : List.of(pages, model)) {
          if (removes) {
            store.remove(key, page);
          } else {
            store.put(key, page, Slice.of("v" + i));
          }
        }
      }
      assertThat(Stored.write(1, copy::write)).isEqualTo(before);
      for (HeapPages found :
          List.of(pages, HeapPages.read(Stored.read(1, "pages", Stored.write(1, pages::write))))) {
        assertThat(found.keys(key -> true))
            .containsExactlyInAnyOrderElementsOf(model.keys(key -> true));
        for (int i = 0; i < 200; i++) {
          assertThat(found.get(Key.of("k" + i / 2), PageStore.HEAD + i % 2))
              .isEqualTo(model.get(Key.of("k" + i / 2), PageStore.HEAD + i % 2));
        }
      }
    }
  }
}
