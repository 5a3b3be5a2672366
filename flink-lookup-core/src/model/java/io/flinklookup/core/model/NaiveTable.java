package io.flinklookup.core.model;

import io.flinklookup.core.resolver.Direction;
import io.flinklookup.core.table.History;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.LongPredicate;

/** The rules of time, written as plainly as they can be: a scan of all rows. Times are seconds. */
public record NaiveTable(History history, List<Line> lines, boolean firstWins) {
  /** A row, in source order. A null {@code until} is open. */
  public record Line(String key, long effective, Long until, boolean deleted, String source)
      implements Serializable {
    public String csv() {
      return "%s,%d,%s,%s,%s\n"
          .formatted(key, effective, Objects.toString(until, ""), deleted ? "D" : "", source);
    }
  }

  /** Each row's value is its own source. */
  public static final String CSV_HEADER = "k,t,until,op,v\n";

  /**
   * A row ahead that is beyond the greatest age. It is called too-old, but lets a wider match
   * answer.
   */
  public static final String TOO_FAR_AHEAD = "too-far-ahead";

  /** As the other {@code answer}, in any direction. */
  public String answer(String key, long time, Long maxAge, boolean inclusive, Direction direction) {
    String behind = answer(key, time, maxAge, inclusive);
    if (direction == Direction.BACKWARD || history == History.STATIC) {
      return behind;
    }
    LongPredicate ahead = instant -> inclusive ? instant >= time : instant > time;
    boolean snapshots = history == History.SNAPSHOTS;
    List<Line> rows =
        lines.stream()
            .filter(
                line ->
                    line.key().equals(key)
                        && counts(line)
                        && !line.deleted()
                        && (line.until() == null || line.until() > line.effective()))
            .toList();
    OptionalLong next =
        (snapshots ? lines : rows).stream().mapToLong(Line::effective).filter(ahead).min();
    String forward =
        rows.stream()
            .filter(line -> next.equals(OptionalLong.of(line.effective())))
            .findAny()
            .map(
                line ->
                    maxAge != null && line.effective() - time > maxAge
                        ? TOO_FAR_AHEAD
                        : "hit " + line.source())
            .orElse("not-found");
    String holding = answer(key, time, null, inclusive);
    OptionalLong previous =
        lines.stream()
            .filter(
                line ->
                    snapshots
                        ? (inclusive ? line.effective() <= time : line.effective() < time)
                        : holding.equals("hit " + line.source()))
            .mapToLong(Line::effective)
            .max();
    return direction == Direction.FORWARD
            || (next.isPresent()
                && (previous.isEmpty() || next.getAsLong() - time < time - previous.getAsLong()))
        ? forward
        : behind;
  }

  /** The outcome, and for a hit the row's source. */
  public String answer(String key, long time, Long maxAge, boolean inclusive) {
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

  public long newest() {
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

  /** A row with an effective time below the span; of changes, some end and some delete. */
  public static Line randomLine(Random random, History history, int keys, int span, String source) {
    long effective =
        history == History.SNAPSHOTS ? random.nextInt(4) * (span / 4L) : random.nextInt(span);
    boolean deleted = history == History.CHANGES && random.nextInt(8) == 0;
    Long until =
        history == History.CHANGES && random.nextInt(4) > 0
            ? effective + random.nextInt(span)
            : null;
    return new Line("k" + random.nextInt(keys), effective, until, deleted, source);
  }
}
