package io.flinklookup.core.write;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.bytes.ByteBuilder;
import java.io.Serializable;

/** Turns events into the text of an output file. */
public sealed interface BlockEncoder extends Serializable permits JsonLinesEncoder, CsvEncoder {
  /** The extension of its files, with the dot. */
  String extension();

  /** Writes what stands at the top of each file. */
  void begin(ByteBuilder out);

  void encode(Block events, ByteBuilder out);
}
