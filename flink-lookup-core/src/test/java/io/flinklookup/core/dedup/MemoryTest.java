package io.flinklookup.core.dedup;

import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.model.NaiveDedup;
import io.flinklookup.core.step.OnError;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

final class MemoryTest {
  private static final long SECOND = 1_000_000_000L;
  private final List<PackedKeys> shards = new ArrayList<>();

  @Property(seed = "5", tries = 300)
  void agreesWithTheModelWheneverItIsClearedOrStored(
      @ForAll long seed, @ForAll boolean extend, @ForAll boolean forgets) throws IOException {
    var random = new Random(seed);
    int within = 1 + random.nextInt(12);
    int disorder = random.nextInt(60);
    List<NaiveDedup.Event> events =
        NaiveDedup.randomEvents(random, 400, 1 + random.nextInt(40), disorder);
    Memory memory = memory(within * SECOND, extend);
    List<Integer> passed = new ArrayList<>();
    for (NaiveDedup.Event event : events) {
      if (memory.admit(Key.ofValueWithNulls(event.key()), event.time() * SECOND)) {
        passed.add(event.id());
      }
      if (forgets && random.nextInt(5) == 0) {
        memory.advance(event.id() / 4 * SECOND);
        memory.clearNext();
      }
      if (random.nextInt(50) == 0) {
        int shard = random.nextInt(shards.size());
        shards.set(
            shard,
            PackedKeys.read(
                Stored.read(1, "keys", Stored.write(1, shards.get(shard).copy()::write))));
      }
    }
    assertThat(passed).isEqualTo(new NaiveDedup(within, extend).byArrival(events));
  }

  @Test
  void stateLevelsOffAndIsFreedInTheEnd() throws IOException {
    Memory memory = memory(1_000 * SECOND, false);
    long most = 0;
    for (long second = 0; second < 200_000; second++) {
      assertThat(memory.admit(Key.of("k" + second), second * SECOND)).isTrue();
      assertThat(memory.admit(Key.of("hot"), second * SECOND)).isEqualTo(second % 1_000 == 0);
      memory.advance(second * SECOND);
      memory.clearNext();
      most = Math.max(most, shards.stream().mapToInt(PackedKeys::size).sum());
    }
    assertThat(most).isBetween(1_000L, 2_100L);
    memory.advance(300_000 * SECOND);
    shards.forEach(unused -> memory.clearNext());
    for (PackedKeys shard : shards) {
      assertThat(Stored.write(1, shard::write)).hasSize(8);
    }
  }

  @Test
  void foreverSpansAllTime() {
    Memory memory = memory(DedupRules.FOREVER, false);
    assertThat(memory.admit(Key.of("a"), Times.ALWAYS + 1)).isTrue();
    memory.advance(Times.FOREVER - 1);
    assertThat(memory.clearNext()).isFalse();
    assertThat(memory.admit(Key.of("a"), Times.FOREVER - 1)).isFalse();
  }

  private Memory memory(long within, boolean extend) {
    shards.clear();
    IntStream.range(0, 3).forEach(unused -> shards.add(new PackedKeys()));
    return new Memory(
        new DedupRules(
            "d", within, extend, DedupRules.Order.ARRIVAL, DedupRules.Clock.EVENT, OnError.FAIL),
        shards::get,
        3,
        0,
        2);
  }
}
