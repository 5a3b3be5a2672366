package io.flinklookup.connector.kafka;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Origin;
import io.flinklookup.core.file.Position;
import io.flinklookup.core.read.MessageDecoder;
import io.flinklookup.core.schema.Schema;
import io.flinklookup.core.schema.Typing;
import java.util.HashMap;
import java.util.Map;

/** Fills one block again and again from the records of a topic. */
final class MessageBlock {
  private final String topic;
  private final Typing typing;
  private final Block block = new Block();
  private final MessageDecoder decoder = new MessageDecoder(block, true);
  private final Map<Integer, Origin> origins = new HashMap<>();

  MessageBlock(String topic, Schema schema) {
    this.topic = topic;
    this.typing = new Typing(schema, false);
  }

  void add(Message message) {
    Origin origin =
        origins.computeIfAbsent(
            message.partition(), number -> new Origin(DataFile.partition(topic, number), 0));
    decoder.add(
        Slice.of(message.value()),
        new Position(origin, message.offset(), message.offset(), message.timestamp()));
  }

  boolean isFull() {
    return block.isFull();
  }

  /** The caller clears the block before the next record is added. */
  Block finish() {
    decoder.finish();
    typing.apply(block);
    return block;
  }
}
