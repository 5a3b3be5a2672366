package io.flinklookup.core.read;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Origin;
import io.flinklookup.core.file.Position;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.problem.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Names positions as {@code file:line}. Lines before a split are counted once, when first needed.
 */
public final class LineNumbers implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Storage storage;

  /** For each file, the number of lines before some offsets. */
  private final Map<DataFile, NavigableMap<Long, Long>> known = new HashMap<>();

  public LineNumbers(Storage storage) {
    this.storage = storage;
  }

  public String describe(Position position) {
    Origin origin = position.origin();
    return origin.file().placePrefix()
        + (position.line() + (origin.offset() == 0 ? 0 : linesBefore(origin)));
  }

  private long linesBefore(Origin origin) {
    var counts = known.computeIfAbsent(origin.file(), unused -> new TreeMap<>(Map.of(0L, 0L)));
    Map.Entry<Long, Long> nearest = requireNonNull(counts.floorEntry(origin.offset()));
    if (nearest.getKey() == origin.offset()) {
      return nearest.getValue();
    }
    var between =
        new FilePart(origin.file(), nearest.getKey(), origin.offset(), 0, nearest.getValue());
    try (InputStream in = storage.open(origin.file().path(), between.from())) {
      long lines = Lines.countThrough(in, between);
      counts.put(origin.offset(), lines);
      return lines;
    } catch (IOException e) {
      throw InputException.at(origin.file().name(), e);
    }
  }
}
