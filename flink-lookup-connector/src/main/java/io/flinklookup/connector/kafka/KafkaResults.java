package io.flinklookup.connector.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.bytes.ByteBuilder;
import io.flinklookup.core.read.BlockReader;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.UUID;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Writes each event as a record of JSON, in transactions that commit with the checkpoints. */
public final class KafkaResults {
  /** The most that brokers allow, unless they are told otherwise. */
  private static final Duration TRANSACTION_TIMEOUT = Duration.ofMinutes(15);

  private KafkaResults() {}

  /**
   * Transactions are named by {@code transactional.id}, or else after something that is this job's
   * alone.
   */
  public static void write(DataStream<Block> events, Topic topic, String ownName) {
    Properties properties =
        topic.clientProperties(
            Map.of(
                ProducerConfig.TRANSACTION_TIMEOUT_CONFIG,
                    Long.toString(TRANSACTION_TIMEOUT.toMillis()),
                ProducerConfig.BATCH_SIZE_CONFIG, "131072",
                ProducerConfig.MAX_REQUEST_SIZE_CONFIG,
                    Integer.toString(2 * BlockReader.MAX_RECORD_BYTES)));
    Object stated = properties.remove(ProducerConfig.TRANSACTIONAL_ID_CONFIG);
    KafkaSink<byte[]> sink =
        KafkaSink.<byte[]>builder()
            .setKafkaProducerConfig(properties)
            .setDeliveryGuarantee(DeliveryGuarantee.EXACTLY_ONCE)
            .setTransactionalIdPrefix(
                Objects.toString(
                    stated, "flink-lookup-" + UUID.nameUUIDFromBytes(ownName.getBytes(UTF_8))))
            .setRecordSerializer(new Unkeyed(topic.name()))
            .build();
    events
        .flatMap(KafkaResults::split, PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO)
        .name("records")
        .uid("records")
        .sinkTo(sink)
        .name("results")
        .uid("kafka results");
  }

  private static void split(Block events, Collector<byte[]> out) {
    var json = new ByteBuilder(256);
    for (int i = 0; i < events.size(); i++) {
      json.clear();
      events.tape().print(events.object(i), json);
      out.collect(json.slice().copy());
    }
  }

  private record Unkeyed(String topic) implements KafkaRecordSerializationSchema<byte[]> {
    @Override
    public ProducerRecord<byte[], byte[]> serialize(
        byte[] event, KafkaSinkContext context, Long timestamp) {
      return new ProducerRecord<>(topic, event);
    }
  }
}
