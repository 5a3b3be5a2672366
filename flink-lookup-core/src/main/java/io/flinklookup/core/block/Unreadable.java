package io.flinklookup.core.block;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.file.Position;

/**
 * A line that gave no record.
 *
 * @param text its bytes, which need not be UTF-8
 */
public record Unreadable(Position position, String cause, Slice text) {
  public Unreadable {
    text = Slice.of(text.copy());
  }
}
