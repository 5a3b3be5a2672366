package io.flinklookup.connector.kafka;

import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** A record of the input topic, on its way to a block. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record Message(int partition, long offset, long timestamp, byte[] value) {
  static Message of(ConsumerRecord<byte[], byte[]> record) {
    return new Message(
        record.partition(),
        record.offset(),
        record.timestamp(),
        Objects.requireNonNullElse(record.value(), new byte[0]));
  }
}
