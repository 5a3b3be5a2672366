package io.flinklookup.core.hold;

import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class HeldEventsTest {
  @ParameterizedTest
  @ValueSource(longs = {1, 2_000, Long.MAX_VALUE})
  void eachEventComesOutOnceWhenItIsDue(long heapLimit, @TempDir Path folder) throws IOException {
    var random = new Random(8);
    Map<Held, Long> model = new HashMap<>();
    try (var held = new HeldEvents(folder, heapLimit)) {
      for (int i = 0; i < 3_000; i++) {
        long now = i / 50;
        long time = random.nextLong(1_000) * Times.NANOS_PER_MILLI;
        List<Held> released = new ArrayList<>();
        Predicate<Held> due = event -> false;
        if (i % 97 == 0) {
          held.releaseThrough(time, released::add);
          due = event -> event.needs() <= time;
        } else if (i % 211 == 0) {
          held.releaseArrivedBy(now - 2, released::add);
          due = event -> model.get(event) <= now - 2;
        } else {
          var event =
              new Held(
                  time,
                  time / Times.NANOS_PER_MILLI - random.nextInt(5),
                  random.nextInt(8),
                  Slice.of("e" + i));
          held.add(event, now);
          model.put(event, now);
        }
        assertThat(released)
            .containsExactlyInAnyOrderElementsOf(model.keySet().stream().filter(due).toList());
        released.forEach(model::remove);
        assertThat(held.count()).isEqualTo(model.size());
        assertThat(held.timestampBound())
            .isLessThanOrEqualTo(
                model.keySet().stream().mapToLong(Held::timestamp).min().orElse(Long.MAX_VALUE));
      }
      assertThat(folder.toFile().list().length > 0).isEqualTo(heapLimit < Long.MAX_VALUE);
      try (HeldEvents byGroup = held.byGroup()) {
        for (int group = 0; group < 8; group++) {
          int wanted = group;
          List<Held> found = new ArrayList<>();
          byGroup.releaseThrough(group, found::add);
          assertThat(found)
              .containsExactlyInAnyOrderElementsOf(
                  model.keySet().stream().filter(event -> event.group() == wanted).toList());
        }
      }
    }
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(longs = {5 << 20, Long.MAX_VALUE})
  void packedEventsOfAnySizeComeOutInOrder(long heapLimit, @TempDir Path folder)
      throws IOException {
    var random = new Random(9);
    List<Held> added = new ArrayList<>();
    List<Held> stored = new ArrayList<>();
    List<Held> released = new ArrayList<>();
    try (var held = new HeldEvents(folder, heapLimit, Held.BY_TIME_AND_BYTES)) {
      for (int i = 0; i < 50_000; i++) {
        added.add(
            new Held(
                random.nextInt(9_000),
                0,
                0,
                Slice.of(i + "x".repeat(i % 999 == 0 ? 40_000 : 200))));
        held.add(added.get(i), 0);
      }
      held.releaseThrough(3_000, released::add);
      held.forEach(stored::add);
      held.releaseThrough(Times.FOREVER, released::add);
    }

    added.sort(Held.BY_TIME_AND_BYTES);
    stored.sort(Held.BY_TIME_AND_BYTES);
    assertThat(released).isEqualTo(added);
    assertThat(stored).isEqualTo(added.stream().filter(event -> event.needs() > 3_000).toList());
  }

  @Test
  void theFirstLoadDoesNotCountAsWaiting() {
    var clock = new WaitClock(1_000);
    long early = clock.arrival(5_000);
    assertThat(clock.overdue(60_000)).isLessThan(early);
    clock.tableAdvanced(60_000, true);
    clock.tableAdvanced(60_900, true);
    assertThat(clock.overdue(61_899)).isLessThan(early);
    clock.tableAdvanced(61_899, false);
    assertThat(clock.overdue(61_900)).isGreaterThanOrEqualTo(early);

    long later = clock.arrival(70_000);
    assertThat(clock.overdue(70_999)).isLessThan(later);
    assertThat(clock.overdue(71_000 + clock.tick())).isGreaterThanOrEqualTo(later);
  }
}
