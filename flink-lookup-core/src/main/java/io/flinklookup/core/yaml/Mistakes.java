package io.flinklookup.core.yaml;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;

/** The mistakes found in a job or a table's definition so far. */
public final class Mistakes {
  private record Mistake(Place place, String message) {}

  private final Set<Mistake> found = new LinkedHashSet<>();

  public void add(Place place, String message) {
    found.add(new Mistake(place, message));
  }

  public int count() {
    return found.size();
  }

  /** Throws all of them at once, in the order of the file, if there are any. */
  public void requireNone() {
    if (!found.isEmpty()) {
      throw new DefinitionException(
          found.stream()
              .sorted(
                  Comparator.<Mistake>comparingInt(m -> m.place().line())
                      .thenComparingInt(m -> m.place().column()))
              .map(mistake -> mistake.place() + ": " + mistake.message())
              .toList());
    }
  }
}
