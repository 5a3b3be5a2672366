package io.flinklookup.core.dedup;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.step.Tally;
import io.flinklookup.core.time.Times;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Judges a few events that are all at hand, by the rule that a job applies. */
public final class SampleDedup {
  private SampleDedup() {}

  /** Why each event that does not pass does not, by its index. */
  public static Map<Integer, Verdict> judge(DedupRules rules, BlockEvents reader, Block events) {
    Map<Integer, Verdict> verdicts = new HashMap<>();
    List<Entry> entries = new ArrayList<>();
    for (int i = 0; i < events.size(); i++) {
      Verdict fault = Verdict.ofUnfit(rules, reader, events, i, null);
      if (fault == null) {
        entries.add(
            new Entry(
                i,
                reader.key(events, i),
                rules.clock() == DedupRules.Clock.PROCESSING
                    ? Times.of(Instant.now())
                    : reader.time(events, i)));
      } else {
        verdicts.put(i, fault);
      }
    }
    if (rules.sorts()) {
      entries.sort(
          Comparator.comparingLong(Entry::time)
              .thenComparing(entry -> events.position(entry.index())));
    }
    var seen = new PackedKeys();
    boolean[] passes =
        new Deduplicator(rules, new Memory(rules, shard -> seen, 1, 0, 0), new Tally())
            .judge(
                entries.stream().map(Entry::key).toArray(Key[]::new),
                entries.stream().mapToLong(Entry::time).toArray(),
                entries.size());
    IntStream.range(0, passes.length)
        .filter(i -> !passes[i])
        .mapToObj(entries::get)
        .forEach(
            entry ->
                verdicts.put(
                    entry.index(),
                    new Verdict(rules.step(), null, entry.key(), entry.time(), null, null)));
    return verdicts;
  }

  private record Entry(int index, Key key, long time) {}
}
