package io.flinklookup.core.match;

import io.flinklookup.core.key.Key;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Ranges in the order of their starts, each linked to the nearest earlier one that ends later. It
 * never changes.
 */
final class RangeRun {
  private static final int STEPS_PREFETCHED = 3;

  private final Range[] ranges;

  /** The bounds as doubles, side by side, so that a search seldom has to visit a range. */
  private final double[] starts;

  private final double[] ends;
  private final int[] outlasting;

  /** Written only so that the compiler keeps the reads of {@link #prefetch}. */
  @SuppressWarnings("UnusedVariable")
  private int touched;

  RangeRun(List<Range> unordered) {
    ranges = unordered.toArray(Range[]::new);
    Arrays.parallelSort(ranges, Comparator.comparing(Range::from));
    starts = Arrays.stream(ranges).mapToDouble(range -> range.from().near()).toArray();
    ends = Arrays.stream(ranges).mapToDouble(range -> range.to().near()).toArray();
    outlasting = new int[ranges.length];
    for (int i = 0; i < ranges.length; i++) {
      int earlier = i - 1;
      while (earlier >= 0 && compareEnd(earlier, ranges[i].to()) <= 0) {
        earlier = outlasting[earlier];
      }
      outlasting[i] = earlier;
    }
  }

  List<Range> ranges() {
    return Arrays.asList(ranges);
  }

  void collect(Point point, List<Range> holding) {
    for (int at = lastStartingBy(point); at >= 0; ) {
      if (compareEnd(at, point) >= 0) {
        holding.add(ranges[at--]);
      } else {
        at = outlasting[at];
      }
    }
  }

  /**
   * Takes each step for all points in a loop that waits for nothing, so that their cache misses
   * overlap.
   */
  @Nullable Key[] prefetch(double[] points) {
    int[] places = new int[points.length];
    for (int left = starts.length; left > 1; left -= left >>> 1) {
      for (int i = 0; i < places.length; i++) {
        places[i] += starts[places[i] + (left >>> 1)] <= points[i] ? left >>> 1 : 0;
      }
    }
    @Nullable Key[] first = new Key[points.length];
    for (int step = 0; step < STEPS_PREFETCHED; step++) {
      for (int i = 0; i < places.length; i++) {
        int at = Math.max(0, places[i]);
        Key key = ranges[at].key();
        boolean holds = ends[at] >= points[i];
        int further = outlasting[at];
        first[i] = holds && first[i] == null ? key : first[i];
        places[i] = holds ? at - 1 : further;
      }
    }
    int sum = 0;
    for (Key key : first) {
      sum += key == null ? 0 : key.bytes().length();
    }
    touched = sum;
    return first;
  }

  /**
   * By doubles first, with no branch to mispredict; and then exactly, if the point has a close
   * neighbour.
   */
  private int lastStartingBy(Point point) {
    double near = point.near();
    int last = 0;
    for (int left = starts.length; left > 1; left -= left >>> 1) {
      int middle = last + (left >>> 1);
      last = starts[middle] <= near ? middle : last;
    }
    if (starts[last] != near) {
      return starts[last] < near ? last : -1;
    }
    int first = 0;
    for (int end = last + 1; first < end; ) {
      int middle = (first + end) >>> 1;
      if (starts[middle] < near || ranges[middle].from().compareTo(point) <= 0) {
        first = middle + 1;
      } else {
        end = middle;
      }
    }
    return first - 1;
  }

  private int compareEnd(int index, Point point) {
    return ends[index] == point.near()
        ? ranges[index].to().compareTo(point)
        : ends[index] < point.near() ? -1 : 1;
  }
}
