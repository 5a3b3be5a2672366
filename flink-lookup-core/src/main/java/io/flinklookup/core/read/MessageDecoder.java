package io.flinklookup.core.read;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.block.BlockFiller;
import io.flinklookup.core.block.Unreadable;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.file.Position;
import io.flinklookup.core.json.JsonScanner;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.problem.BadValueException;

/** Fills a block from messages that each hold one JSON object, as Kafka's do. */
public final class MessageDecoder {

  private final Block block;
  private final Utf8Check utf8 = new Utf8Check();
  private final BlockFiller filler;

  private final boolean objectsOnly;

  public MessageDecoder(Block block, boolean objectsOnly) {
    this.objectsOnly = objectsOnly;
    this.block = block;
    this.filler = new BlockFiller(block);
  }

  /** The message shows in the block after {@link #finish}, as a record or as unreadable. */
  public void add(Slice message, Position position) {
    try {
      filler.add(objectOf(message), position);
    } catch (BadValueException e) {
      block.unreadable().add(new Unreadable(position, e.reason(), message));
    }
  }

  public void finish() {
    filler.finish(block.unreadable()::add);
  }

  /**
   * A message's key: JSON if it is an object or is quoted, or else text.
   *
   * @throws BadValueException if it is none of those
   */
  public JsonValue key(Slice key) {
    if (utf8.fault(key) != null) {
      throw new BadValueException("the record's key is not text in UTF-8");
    }
    return key.length() > 0 && (key.at(0) == '{' || key.at(0) == '"')
        ? JsonScanner.parse(key)
        : JsonValue.string(key.toString());
  }

  private Slice objectOf(Slice message) {
    Slice json = message.part(FileText.byteOrderMark(message), message.length()).strip();
    if (json.length() > BlockReader.MAX_RECORD_BYTES) {
      throw new BadValueException(BlockReader.TOO_LONG);
    }
    if (json.length() == 0 || (objectsOnly && json.at(0) != '{')) {
      throw new BadValueException(
          json.length() == 0 ? "the record has no value" : "not a JSON object");
    }
    if (utf8.fault(json) != null) {
      throw new BadValueException("not valid UTF-8");
    }
    return json.contains('\n') || json.contains('\r') ? JsonScanner.parse(json).json() : json;
  }
}
