package io.flinklookup.connector.kafka;

import io.flinklookup.connector.batch.GatheringOperator;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.schema.Schema;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Emits a topic's records in blocks. */
final class GatherOperator extends GatheringOperator<Block>
    implements OneInputStreamOperator<Message, Block> {
  private static final long serialVersionUID = 1L;

  private final String topic;
  private final Schema schema;

  @SuppressWarnings("NullAway.Init") // Set in open.
  private transient MessageBlock messages;

  private transient boolean pending;

  GatherOperator(String topic, Schema schema) {
    this.topic = topic;
    this.schema = schema;
  }

  @Override
  public void open() {
    messages = new MessageBlock(topic, schema);
  }

  @Override
  public void processElement(StreamRecord<Message> record) {
    messages.add(record.getValue());
    pending = true;
    if (messages.isFull()) {
      flush();
    } else {
      flushSoon();
    }
  }

  @Override
  protected void flush() {
    if (pending) {
      pending = false;
      Block block = messages.finish();
      output.collect(new StreamRecord<>(block));
      block.clear();
    }
  }
}
