package io.flinklookup.core.read;

import io.flinklookup.core.block.Block;
import java.io.IOException;
import java.util.Set;

/** Turns one format's text into records. */
interface Decoder {
  /** Adds the next records to an empty block; false if there are no more. */
  boolean decode(Block block) throws IOException;

  /** The part of the file that has not been decoded. */
  FilePart rest();

  /** The names of the maps that it has met, in a format that has such. */
  default Set<String> maps() {
    return Set.of();
  }
}
