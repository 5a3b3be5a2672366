package io.flinklookup.core.block;

import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.file.Position;
import io.flinklookup.core.json.JsonScanner;
import io.flinklookup.core.problem.BadValueException;
import java.io.DataInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Copies many records into a block, and indexes them all with one parser. */
public final class BlockFiller {
  private record Copied(int from, int to, Position position) {}

  private final Block block;
  private final List<Copied> copied = new ArrayList<>();

  public BlockFiller(Block block) {
    this.block = block;
  }

  /** Adds a valid JSON object, in any layout. It shows in the block after {@link #finish}. */
  public void add(Slice json, Position position) {
    ByteBuilder text = block.tape().text();
    int from = text.size();
    JsonScanner.joinLines(json, text);
    copied.add(new Copied(from, text.size(), position));
    text.write('\n');
  }

  public void addAll(Block records) {
    for (int i = 0; i < records.size(); i++) {
      add(records.json(i).json(), records.position(i));
    }
  }

  /** As {@link #add}, for the sized bytes of an object that is on one line. */
  public void read(Position position, DataInput in) throws IOException {
    ByteBuilder text = block.tape().text();
    int length = in.readInt();
    int from = text.reserve(length);
    in.readFully(text.array(), from, length);
    copied.add(new Copied(from, text.size(), position));
  }

  public void finish() {
    finish(
        bad -> {
          throw new BadValueException(bad.cause());
        });
  }

  /** For text that is on one line, and may not be JSON. */
  public void finish(Consumer<Unreadable> faults) {
    ByteBuilder text = block.tape().text();
    try (var scanner = new JsonScanner(block.tape(), text.size())) {
      for (Copied json : copied) {
        try {
          block.add(scanner.scanRecord(json.from(), json.to()), json.position());
        } catch (BadValueException e) {
          faults.accept(
              new Unreadable(
                  json.position(), e.reason(), text.slice().part(json.from(), json.to())));
        }
      }
    }
    copied.clear();
  }
}
