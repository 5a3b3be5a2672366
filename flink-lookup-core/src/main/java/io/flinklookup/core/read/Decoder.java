package io.flinklookup.core.read;

import io.flinklookup.core.block.Block;
import java.io.IOException;

/** Turns one format's text into records. */
interface Decoder {
  /** Adds the next records to an empty block; false if there are no more. */
  boolean decode(Block block) throws IOException;

  /** The part of the file that has not been decoded. */
  FilePart rest();
}
