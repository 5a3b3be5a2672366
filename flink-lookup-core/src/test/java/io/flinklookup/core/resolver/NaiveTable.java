package io.flinklookup.core.resolver;

import io.flinklookup.core.table.History;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongPredicate;

/** The rules of time, written as plainly as they can be: a scan of all rows. Times are seconds. */
record NaiveTable(History history, List<Line> lines, boolean firstWins) {
  /** A row, in source order. A null {@code until} is open. */
  record Line(String key, long effective, Long until, boolean deleted, String source) {}

  /** The outcome, and for a hit the row's source. */
  String answer(String key, long time, Long maxAge, boolean inclusive) {
    LongPredicate reached = instant -> inclusive ? instant <= time : instant < time;
    List<Line> ofKey =
        lines.stream().filter(line -> line.key().equals(key) && counts(line)).toList();
    if (history == History.STATIC) {
      return ofKey.isEmpty() ? "not-found" : "hit " + ofKey.get(0).source();
    }
    List<Line> started = ofKey.stream().filter(line -> reached.test(line.effective())).toList();
    Optional<Line> holding;
    if (history == History.SNAPSHOTS) {
      OptionalLong snapshot = lines.stream().mapToLong(Line::effective).filter(reached).max();
      holding = started.stream().filter(line -> line.effective() == snapshot.getAsLong()).findAny();
      if (holding.isEmpty()) {
        return snapshot.isEmpty() ? "not-yet" : "not-found";
      }
    } else {
      holding =
          started.stream()
              .filter(
                  line ->
                      started.stream()
                          .noneMatch(
                              other -> other.deleted() && other.effective() >= line.effective()))
              .filter(line -> line.until() == null || !reached.test(line.until()))
              .max(Comparator.comparingLong(Line::effective));
      if (holding.isEmpty()) {
        return ofKey.isEmpty() ? "not-found" : started.isEmpty() ? "not-yet" : "deleted";
      }
    }
    return maxAge != null && time - holding.get().effective() > maxAge
        ? "too-old"
        : "hit " + holding.get().source();
  }

  long newest() {
    return lines.stream().mapToLong(Line::effective).max().orElseThrow();
  }

  private boolean counts(Line line) {
    List<Line> rivals =
        lines.stream()
            .filter(
                other ->
                    other.key().equals(line.key())
                        && (history == History.STATIC || other.effective() == line.effective()))
            .toList();
    return line.equals(rivals.get(firstWins ? 0 : rivals.size() - 1));
  }
}
