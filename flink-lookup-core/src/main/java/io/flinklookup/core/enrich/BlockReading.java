package io.flinklookup.core.enrich;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.file.Position;
import io.flinklookup.core.step.EventReader;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What all steps do alike with the events of a block. */
public interface BlockReading extends EventReader<Block, Block> {
  /** Null if the step reads no times. */
  @Nullable EventTime time();

  @Override
  default long time(Block events, int index) {
    return requireNonNull(time(), "a step that reads times needs their place").read(events, index);
  }

  @Override
  default int size(Block events) {
    return events.size();
  }

  @Override
  default Position position(Block events, int index) {
    return events.position(index);
  }

  @Override
  default Block detach(Block events, int index) {
    return events.detach(index);
  }

  @Override
  default void remove(Block events, int index) {
    events.remove(index);
  }

  @Override
  default void finish(Block events, Consumer<Block> out) {
    events.compact();
    out.accept(events);
  }
}
