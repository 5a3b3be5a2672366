package io.flinklookup.core.match;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Ranges in the order of their starts, each linked to the nearest earlier one that ends later. It
 * never changes.
 */
final class RangeRun {
  private final Range[] ranges;

  /** The bounds as doubles, side by side, so that a search seldom has to visit a range. */
  private final double[] starts;

  private final double[] ends;
  private final int[] outlasting;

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
    int last = 0;
    for (int left = starts.length; left > 1; left -= left >>> 1) {
      int middle = last + (left >>> 1);
      last = startsBy(middle, point) ? middle : last;
    }
    for (int at = startsBy(last, point) ? last : -1; at >= 0; ) {
      if (compareEnd(at, point) >= 0) {
        holding.add(ranges[at--]);
      } else {
        at = outlasting[at];
      }
    }
  }

  private boolean startsBy(int index, Point point) {
    return starts[index] == point.near()
        ? ranges[index].from().compareTo(point) <= 0
        : starts[index] < point.near();
  }

  private int compareEnd(int index, Point point) {
    return ends[index] == point.near()
        ? ranges[index].to().compareTo(point)
        : ends[index] < point.near() ? -1 : 1;
  }
}
