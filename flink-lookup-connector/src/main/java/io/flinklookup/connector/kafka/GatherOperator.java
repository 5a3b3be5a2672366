package io.flinklookup.connector.kafka;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.schema.Schema;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/**
 * Emits records in blocks: when one is full, after a moment, and before anything that must not pass
 * them.
 */
final class GatherOperator extends AbstractStreamOperator<Block>
    implements OneInputStreamOperator<Message, Block> {
  private static final long serialVersionUID = 1L;
  private static final long LINGER_MILLIS = 5;

  private final String topic;
  private final Schema schema;

  @SuppressWarnings("NullAway.Init") // Set in open.
  private transient Gathering gathering;

  private transient boolean pending;
  private transient boolean timerSet;

  GatherOperator(String topic, Schema schema) {
    this.topic = topic;
    this.schema = schema;
  }

  @Override
  public void open() {
    gathering = new Gathering(topic, schema);
  }

  @Override
  public void processElement(StreamRecord<Message> record) {
    gathering.add(record.getValue());
    pending = true;
    if (gathering.isFull()) {
      flush();
    } else if (!timerSet) {
      timerSet = true;
      ProcessingTimeService clock = getProcessingTimeService();
      var unused =
          clock.registerTimer(
              clock.getCurrentProcessingTime() + LINGER_MILLIS,
              time -> {
                timerSet = false;
                flush();
              });
    }
  }

  @Override
  public void processWatermark(Watermark mark) throws Exception {
    flush();
    super.processWatermark(mark);
  }

  @Override
  public void processWatermarkStatus(WatermarkStatus status) throws Exception {
    flush();
    super.processWatermarkStatus(status);
  }

  @Override
  public void prepareSnapshotPreBarrier(long checkpoint) {
    flush();
  }

  @Override
  public void finish() {
    flush();
  }

  private void flush() {
    if (pending) {
      pending = false;
      Block block = gathering.finish();
      output.collect(new StreamRecord<>(block));
      block.clear();
    }
  }
}
