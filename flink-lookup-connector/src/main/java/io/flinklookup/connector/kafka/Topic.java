package io.flinklookup.connector.kafka;

import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.InputException;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * A Kafka topic.
 *
 * @param properties for its clients; they may hold secrets, so no message shows them
 */
public record Topic(String servers, String name, Map<String, String> properties)
    implements Serializable {
  /** The brokers were not reached. */
  public static final class NoAnswer extends InputException {
    private static final long serialVersionUID = 1L;

    NoAnswer(Topic topic) {
      super(
          topic.toString(),
          "no broker answered within "
              + PATIENCE.toSeconds()
              + " s; check `bootstrap-servers`, and any security `properties`");
    }
  }

  /** How long one question to the brokers may take. */
  static final Duration PATIENCE = Duration.ofSeconds(10);

  /** Throws {@link InputException} unless the brokers answer, and have the topic. */
  public void requireExists() {
    try (var offsets = new TopicOffsets(this)) {
      offsets.ends();
    } catch (IOException | KafkaException e) {
      throw failure(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure(e);
    }
  }

  /**
   * Throws {@link BadValueException} if Kafka's clients know the property, and cannot take the
   * value.
   */
  public static void checkProperty(String name, String value) {
    for (ConfigDef client : List.of(ConsumerConfig.configDef(), ProducerConfig.configDef())) {
      ConfigDef.ConfigKey key = client.configKeys().get(name);
      try {
        Object parsed = key == null ? null : ConfigDef.parseType(name, value, key.type);
        if (key != null && key.validator != null) {
          key.validator.ensureValid(name, parsed);
        }
      } catch (ConfigException e) {
        throw new BadValueException("Kafka cannot take this: " + e.getMessage());
      }
    }
  }

  public boolean isSameAs(Topic other) {
    return name.equals(other.name) && servers.equals(other.servers);
  }

  /** The user's properties, over these. */
  Properties clientProperties(Map<String, String> defaults) {
    var all = new Properties();
    all.putAll(defaults);
    all.putAll(properties);
    all.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, servers);
    return all;
  }

  Properties consumerProperties() {
    return clientProperties(
        Map.of(
            ConsumerConfig.ISOLATION_LEVEL_CONFIG,
            "read_committed",
            ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG,
            "false"));
  }

  /** A consumer that sees every record: it never starts from a group's offsets, and never skips. */
  KafkaConsumer<byte[], byte[]> groupless() {
    Properties all = consumerProperties();
    all.remove(ConsumerConfig.GROUP_ID_CONFIG);
    all.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, "false");
    all.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
    return new KafkaConsumer<>(all, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  static boolean hasReached(KafkaConsumer<?, ?> consumer, Map<TopicPartition, Long> ends) {
    return ends.entrySet().stream()
        .allMatch(end -> consumer.position(end.getKey(), PATIENCE) >= end.getValue());
  }

  InputException failure(Throwable error) {
    Throwable cause = ExceptionUtils.getRootCause(error);
    if (cause instanceof TimeoutException) {
      return new NoAnswer(this);
    }
    return new InputException(
        toString(),
        cause instanceof UnknownTopicOrPartitionException
            ? "there is no such topic; create it, or check its name"
            : printable(Objects.toString(cause.getMessage(), cause.toString())));
  }

  /**
   * Kafka quotes the word of a JAAS entry at which it stumbled, which may be part of a password.
   */
  private String printable(String message) {
    return message.contains("JAAS") && properties.containsKey(SaslConfigs.SASL_JAAS_CONFIG)
        ? "`sasl.jaas.config` cannot be parsed; check its quotes and its final semicolon"
        : message;
  }

  @Override
  public String toString() {
    return "topic `" + name + "` at " + servers;
  }
}
