package io.flinklookup.connector.kafka;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.schema.Schema;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Reads the events that a topic now holds, with no job, and commits no offsets. */
public final class TopicContent {
  private static final Duration POLL = Duration.ofMillis(100);

  private TopicContent() {}

  /** Passes on block after block for as long as the reader wants more. */
  public static void read(Topic topic, Schema schema, Predicate<Block> reader)
      throws InterruptedException {
    var blocks = new MessageBlock(topic.name(), schema);
    try (var offsets = new TopicOffsets(topic);
        KafkaConsumer<byte[], byte[]> consumer = topic.groupless()) {
      Map<TopicPartition, Long> ends = offsets.ends();
      consumer.assign(ends.keySet());
      consumer.seekToBeginning(ends.keySet());
      Instant heard = Instant.now();
      while (!Topic.hasReached(consumer, ends)) {
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
          blocks.add(Message.of(record));
          heard = Instant.now();
        }
        Block block = blocks.finish();
        if (!reader.test(block)) {
          return;
        }
        block.clear();
        if (Instant.now().isAfter(heard.plus(Topic.PATIENCE))) {
          throw new org.apache.kafka.common.errors.TimeoutException();
        }
      }
    } catch (IOException | KafkaException e) {
      throw topic.failure(e);
    }
  }
}
