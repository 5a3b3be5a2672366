package io.flinklookup.core.resolver;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.match.KeyIndex;
import io.flinklookup.core.table.Table;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import org.jspecify.annotations.Nullable;

/**
 * What a table holds around a lookup.
 *
 * @param key as the table stores it: the narrowest match that gave the answer, or else the key as
 *     it compares
 * @param before the last version to start at or before the lookup time
 * @param after the first to start after it
 */
public record Surroundings(Key key, @Nullable Version<?> before, @Nullable Version<?> after) {
  public static Surroundings of(
      Table<?> table, Key asked, Resolution<?> answer, LookupOptions options) {
    Key probe = table.matching().probe(asked);
    long time = answer.lookupTime();
    if (time == Times.NONE
        || answer.outcome() == Outcome.BAD_KEY
        || answer.outcome() == Outcome.SOURCE_ERROR) {
      return new Surroundings(probe, null, null);
    }
    KeyIndex index = table.keyIndex();
    Key key =
        index == null || answer.outcome() == Outcome.NOT_FOUND
            ? probe
            : index.matches(probe).stream()
                .filter(
                    match ->
                        TimeRules.at(table, match, time, options).outcome() == answer.outcome())
                .findFirst()
                .orElse(probe);
    long seen = options.lastInstantSeen(time);
    return new Surroundings(key, table.atOrBefore(key, seen), table.after(key, seen));
  }
}
