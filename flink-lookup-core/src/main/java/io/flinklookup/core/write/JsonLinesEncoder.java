package io.flinklookup.core.write;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.bytes.ByteBuilder;

/** One event a line. */
public record JsonLinesEncoder() implements BlockEncoder {
  @Override
  public String extension() {
    return ".jsonl";
  }

  @Override
  public void begin(ByteBuilder out) {}

  @Override
  public void encode(Block events, ByteBuilder out) {
    for (int i = 0; i < events.size(); i++) {
      events.tape().print(events.object(i), out);
      out.write('\n');
    }
  }
}
