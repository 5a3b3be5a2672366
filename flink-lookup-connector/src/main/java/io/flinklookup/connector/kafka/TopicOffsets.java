package io.flinklookup.connector.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/** Asks the brokers where a topic ends. A consumer would answer from its cache of partitions. */
final class TopicOffsets implements AutoCloseable {
  private final String topic;
  private final Admin admin;

  TopicOffsets(Topic topic) {
    String millis = Long.toString(Topic.PATIENCE.toMillis());
    this.topic = topic.name();
    this.admin =
        Admin.create(
            topic.clientProperties(
                Map.of(
                    AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG,
                    millis,
                    AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG,
                    millis)));
  }

  /** These include the records of open transactions, which a table is not complete without. */
  Map<TopicPartition, Long> ends() throws IOException, InterruptedException {
    try {
      Map<TopicPartition, OffsetSpec> partitions =
          requireNonNull(admin.describeTopics(List.of(topic)).allTopicNames().get().get(topic))
              .partitions()
              .stream()
              .collect(
                  toMap(
                      info -> new TopicPartition(topic, info.partition()),
                      unused -> OffsetSpec.latest()));
      return admin.listOffsets(partitions).all().get().entrySet().stream()
          .collect(toMap(Map.Entry::getKey, end -> end.getValue().offset()));
    } catch (ExecutionException e) {
      throw new IOException(e);
    }
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
