package io.flinklookup.connector.kafka;

import io.flinklookup.connector.serial.BlockType;
import io.flinklookup.connector.source.PausingSource;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.enrich.EventTime;
import io.flinklookup.core.enrich.Watermarks;
import io.flinklookup.core.schema.Schema;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.KafkaSourceOptions;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.clients.consumer.OffsetResetStrategy;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Reads a topic of JSON objects with Flink's own source, and gathers them into blocks. */
public final class KafkaEvents {
  /** A partition that is silent for this long no longer holds the watermark back. */
  private static final Duration IDLE = Duration.ofMinutes(1);

  private KafkaEvents() {}

  /** Pass null for the watermarks if nothing needs them. */
  public static DataStream<Block> read(
      StreamExecutionEnvironment env,
      Topic topic,
      Schema schema,
      @Nullable Watermarks watermarks,
      long jobStart) {
    Properties properties = topic.consumerProperties();
    properties.putIfAbsent(KafkaSourceOptions.PARTITION_DISCOVERY_INTERVAL_MS.key(), "10000");
    properties.putIfAbsent(ConsumerConfig.METADATA_MAX_AGE_CONFIG, "10000");
    Object reset = properties.remove(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG);
    OffsetsInitializer start =
        "latest".equals(reset) ? OffsetsInitializer.latest() : OffsetsInitializer.earliest();
    KafkaSource<Message> source =
        KafkaSource.<Message>builder()
            .setProperties(properties)
            .setTopics(topic.name())
            .setStartingOffsets(
                "latest".equals(reset) || "earliest".equals(reset) ? start : new NeverSkipping())
            .setDeserializer(new Unparsed())
            .build();
    WatermarkStrategy<Message> strategy =
        watermarks == null
            ? WatermarkStrategy.noWatermarks()
            : WatermarkStrategy.<Message>forBoundedOutOfOrderness(watermarks.delay())
                .withTimestampAssigner(
                    unused -> new Timestamps(new MessageBlock(topic.name(), schema), watermarks))
                .withIdleness(IDLE);
    // A pause would make partitions look idle, and the first to resume would run the watermark
    // ahead.
    return env.fromSource(
            watermarks == null ? new PausingSource<>(source, jobStart) : source,
            strategy,
            "events of " + topic.name(),
            source.getProducedType())
        .uid("kafka source")
        .transform("blocks", BlockType.INSTANCE, new GatherOperator(topic.name(), schema))
        .uid("blocks");
  }

  /** What a user should be told of a failure that Kafka's client raised. */
  public static Optional<String> explain(Throwable cause) {
    if (cause instanceof OffsetOutOfRangeException lost) {
      return Optional.of(
          "Kafka no longer holds the unread events from "
              + lost.offsetOutOfRangePartitions()
              + "; to carry on without them, set the property `auto.offset.reset: earliest`");
    }
    return cause instanceof KafkaException
        ? Optional.of("Kafka: " + cause.getMessage())
        : Optional.empty();
  }

  private static final class Unparsed implements KafkaRecordDeserializationSchema<Message> {
    private static final long serialVersionUID = 1L;

    @Override
    public void deserialize(ConsumerRecord<byte[], byte[]> record, Collector<Message> out) {
      out.collect(Message.of(record));
    }

    @Override
    public TypeInformation<Message> getProducedType() {
      return TypeInformation.of(Message.class);
    }
  }

  /**
   * If Kafka has dropped events that were never read, the job fails, so that they do not vanish
   * unseen.
   */
  private record NeverSkipping() implements OffsetsInitializer {
    @Override
    public Map<TopicPartition, Long> getPartitionOffsets(
        Collection<TopicPartition> partitions, PartitionOffsetsRetriever retriever) {
      return OffsetsInitializer.earliest().getPartitionOffsets(partitions, retriever);
    }

    @Override
    @SuppressWarnings("deprecation") // Flink's interface names the type.
    public OffsetResetStrategy getAutoOffsetResetStrategy() {
      return OffsetResetStrategy.NONE;
    }
  }

  /**
   * Flink keeps a watermark for each partition, so it needs each record's time before it is
   * gathered.
   */
  private record Timestamps(MessageBlock alone, Watermarks watermarks)
      implements TimestampAssigner<Message> {
    @Override
    public long extractTimestamp(Message message, long ofRecord) {
      alone.add(message);
      Block block = alone.finish();
      block.stamp(
          watermarks.time() == EventTime.Stamp.PROCESSING
              ? System.currentTimeMillis()
              : message.timestamp());
      long millis = block.size() == 0 ? Long.MIN_VALUE : watermarks.timeOf(block, 0);
      block.clear();
      return millis;
    }
  }
}
