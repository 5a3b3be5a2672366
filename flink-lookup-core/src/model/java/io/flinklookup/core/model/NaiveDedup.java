package io.flinklookup.core.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** The rule of deduplication, written as plainly as it can be. Times are seconds. */
public record NaiveDedup(long within, boolean extend) {
  /** An event. Ids follow the source's order. */
  public record Event(int id, String key, long time) implements Serializable {}

  /** Sorts, and scans. */
  public List<Integer> byEventTime(List<Event> events) {
    return byArrival(
        events.stream()
            .sorted(Comparator.comparingLong(Event::time).thenComparingInt(Event::id))
            .toList());
  }

  /** The ids of the events that pass, in order. */
  public List<Integer> byArrival(List<Event> events) {
    Map<String, List<Long>> counted = new HashMap<>();
    List<Integer> passed = new ArrayList<>();
    for (Event event : events) {
      List<Long> times = counted.computeIfAbsent(event.key(), unused -> new ArrayList<>());
      boolean passes = times.stream().noneMatch(time -> Math.abs(time - event.time()) < within);
      if (passes) {
        passed.add(event.id());
      }
      if (passes || extend) {
        times.add(event.time());
      }
    }
    return passed.stream().sorted().toList();
  }

  /**
   * Events that are never further than {@code disorder} behind an earlier one. Some keys are null.
   */
  public static List<Event> randomEvents(Random random, int count, int keys, int disorder) {
    return IntStream.range(0, count)
        .mapToObj(
            id -> {
              int key = random.nextInt(keys);
              return new Event(
                  id, key == 0 ? null : "k" + key, id / 4 + random.nextInt(disorder + 1));
            })
        .toList();
  }
}
