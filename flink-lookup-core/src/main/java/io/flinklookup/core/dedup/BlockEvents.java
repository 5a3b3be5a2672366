package io.flinklookup.core.dedup;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.enrich.BlockReading;
import io.flinklookup.core.enrich.EventTime;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.key.Key;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The events of a block, as a dedup step reaches them. */
public record BlockEvents(List<FieldPath> key, @Nullable EventTime time)
    implements DedupEvents<Block, Block>, BlockReading {
  @Override
  public Key key(Block events, int index) {
    return Key.readWithNulls(key, events.tape(), events.object(index));
  }

  @Override
  public void pass(Block events, int index, Consumer<Block> out) {}
}
