package io.flinklookup.core.match;

import io.flinklookup.core.key.Key;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the stored keys that match an event's. Once it has settled, any number of threads may ask
 * it.
 */
public interface KeyIndex {
  /** Adds a {@linkplain Matching#stored stored key}, once. */
  void add(Key key);

  /** Does the work that the keys so far have left. */
  default void settle() {}

  /**
   * The keys that match, narrowest first. The order depends on the keys alone.
   *
   * @throws io.flinklookup.core.problem.BadValueException if the probe has a form that no key could
   *     match
   */
  List<Key> matches(Key probe);

  /**
   * A hint that these probes are about to come. It returns a guess at each one's narrowest match,
   * or null.
   */
  default @Nullable Key[] prefetch(@Nullable Key[] probes) {
    return new Key[probes.length];
  }
}
