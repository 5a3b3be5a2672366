package io.flinklookup.core.loaded;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.table.Duplicates;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Chooses between rows with the same key and time, and keeps count. */
final class DuplicateRows {
  private static final int CONFLICTS_NAMED = 3;

  private final @Nullable Duplicates rule;
  private final int columns;
  private final NavigableMap<Long, String> firstConflicts = new TreeMap<>();
  private long count;
  private long conflicts;

  DuplicateRows(@Nullable Duplicates rule, int columns) {
    this.rule = rule;
    this.columns = columns;
  }

  Version<Row> choose(Key key, Version<Row> earlier, Version<Row> later) {
    if (rule == Duplicates.FAIL) {
      throw new InputException(
          later.row().source(),
          "repeats %s from %s, and `duplicates` is fail"
              .formatted(describe(key, later), earlier.row().source()));
    }
    count++;
    if (rule == null && differ(earlier, later)) {
      noteConflict(key, earlier, later);
    }
    return rule == Duplicates.FIRST ? earlier : later;
  }

  long count() {
    return count;
  }

  Optional<String> warning() {
    return conflicts == 0
        ? Optional.empty()
        : Optional.of(
            "%s with other values than an earlier row of the same key and time: %s. The last row counts; set `duplicates` to last, first or fail"
                .formatted(
                    Wording.count(conflicts, "row"), String.join("; ", firstConflicts.values())));
  }

  private boolean differ(Version<Row> one, Version<Row> other) {
    return !one.endsAs(other) || !one.row().values(columns).equals(other.row().values(columns));
  }

  private void noteConflict(Key key, Version<Row> earlier, Version<Row> later) {
    conflicts++;
    if (firstConflicts.size() < CONFLICTS_NAMED || later.row().line() < firstConflicts.lastKey()) {
      firstConflicts.put(
          later.row().line(),
          "%s and %s for %s"
              .formatted(earlier.row().source(), later.row().source(), describe(key, later)));
    }
    if (firstConflicts.size() > CONFLICTS_NAMED) {
      firstConflicts.pollLastEntry();
    }
  }

  private static String describe(Key key, Version<Row> version) {
    return "key "
        + key
        + (Times.isInstant(version.effective()) ? " at " + Times.format(version.effective()) : "");
  }
}
