package io.flinklookup.core.match;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.number.Numbers;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Ranges or networks, in runs that merge as they grow, so that a live table can keep adding to it.
 */
final class RangeIndex implements KeyIndex {
  private static final int SHORT_KEY = 20;

  private final boolean networks;
  private final boolean alsoExact;

  /** Each is less than half as long as the one before it. */
  private final List<RangeRun> runs = new ArrayList<>();

  private List<Range> added = new ArrayList<>();

  RangeIndex(boolean networks, boolean alsoExact) {
    this.networks = networks;
    this.alsoExact = alsoExact;
  }

  @Override
  public void add(Key key) {
    Slice[] parts = key.texts();
    if (networks || parts.length == 2) {
      added.add(networks ? Range.ofNetwork(parts[0], key) : Range.ofBounds(parts, key));
    }
  }

  @Override
  public void settle() {
    if (added.isEmpty()) {
      return;
    }
    while (!runs.isEmpty() && runs.get(runs.size() - 1).ranges().size() <= 2 * added.size()) {
      added.addAll(runs.remove(runs.size() - 1).ranges());
    }
    runs.add(new RangeRun(added));
    added = new ArrayList<>();
  }

  @Override
  public List<Key> matches(Key probe) {
    settle();
    Point point = pointOf(probe.bytes());
    List<Range> holding = new ArrayList<>(4);
    for (int run = 0; point != null && run < runs.size(); run++) {
      runs.get(run).collect(point, holding);
    }
    holding.sort(Range::narrowestFirst);
    List<Key> keys = new ArrayList<>(holding.size() + 1);
    if (alsoExact) {
      keys.add(probe);
      // Stroom keeps an IPv4 address as its number.
      if (point != null && point.precise() == null && !Numbers.isNumber(probe.bytes())) {
        keys.add(Key.of(point.value().toString()));
      }
    }
    holding.forEach(range -> keys.add(range.key()));
    return keys;
  }

  @Override
  public @Nullable Key[] prefetch(@Nullable Key[] probes) {
    if (runs.isEmpty()) {
      return new Key[probes.length];
    }
    double[] points = new double[probes.length];
    for (int i = 0; i < points.length; i++) {
      Key probe = probes[i];
      // Only what is quick to read, and cannot fail.
      Point point =
          probe == null
                  || probe.bytes().length() > SHORT_KEY
                  || probe.bytes().contains(':')
                  || probe.bytes().contains('e')
                  || probe.bytes().contains('E')
              ? null
              : Point.parse(probe.bytes());
      points[i] = point == null ? Double.NaN : point.near();
    }
    return runs.get(0).prefetch(points);
  }

  private @Nullable Point pointOf(Slice text) {
    if (alsoExact) {
      try {
        return Point.parse(text);
      } catch (BadValueException anIdSuchAs12e4567) {
        return null;
      }
    }
    if (!networks) {
      return Range.bound(text);
    }
    Point address = Addresses.parse(text.strip());
    if (address == null) {
      throw new BadValueException(Wording.quote(text.toString()) + " is not an IP address");
    }
    return address;
  }
}
