package io.flinklookup.jobs.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.flinklookup.jobs.Broker;
import io.flinklookup.jobs.run.Recovery;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole jobs against a real broker. */
final class KafkaIT {
  private static Broker broker;
  private Workspace work;

  @BeforeAll
  static void startBroker(@TempDir Path folder) throws Exception {
    broker = new Broker(folder);
  }

  @AfterAll
  static void stopBroker() {
    broker.close();
  }

  @BeforeEach
  void open(@TempDir Path folder) {
    work = new Workspace(folder);
  }

  @Test
  void eventsTablesAndResultsGoThroughKafkaExactlyOnceAcrossASavepoint() throws Exception {
    String job =
        """
        tables:
          rates: {kafka: %s, key: k, delay: 1s, placement: keyed, retention: 100000d}
        input: {kafka: %s, time: {source: received}}
        steps:
          - lookup: {table: rates, key: k, take: v, explain: why}
        output: {kafka: %s, rejects: rejects}
        """
                .formatted(
                    broker.create("rates", 2),
                    broker.create("trades", 3),
                    broker.create("priced", 1))
            + LiveRun.OFTEN;
    long start = System.currentTimeMillis() - 60_000;
    broker.send(
        at("rates", 1, start, "a", "{\"v\":1}"),
        at("rates", 1, start + 10, "a", null),
        at("rates", 0, start, null, "{\"k\":\"b\",\"v\":2}"),
        at("rates", 0, start, "c", "{oops"));
    broker.send(
        at("trades", 0, start + 9, null, "{\"k\":\"a\"}"),
        at("trades", 1, start + 10, null, "{\n\"k\":\"a\"}"),
        at("trades", 2, start, null, "[]"));
    long later = System.currentTimeMillis() + 30_000;
    broker.send(at("trades", 0, later, null, "{\"k\":\"b\"}"));
    JsonNode first;
    try (var run = new LiveRun(work, job, "-p", "2")) {
      assertThat(answers(run.await(2, () -> broker.committed("priced"))))
          .containsExactlyInAnyOrder("a hit 1 rates[1]@0", "a deleted  rates[1]@1");
      first = run.stop().report();
    }
    assertThat(work.records("rejects"))
        .extracting(reject -> reject.get("reason").asText() + " " + reject.get("source").asText())
        .containsExactlyInAnyOrder("unreadable-row rates[0]@1", "unreadable trades[2]@0");
    assertThat(first.get("read").asInt())
        .isEqualTo(first.get("written").asInt() + first.get("held").asInt() + 1);

    broker.send(
        at("rates", 0, later + 1, "b", "{\"v\":3}"),
        at("trades", 2, later + 1, null, "{\"k\":\"b\"}"));
    try (var run =
        new LiveRun(work, job, "-p", "3", "--from-savepoint", first.get("savepoint").asText())) {
      run.await(4, () -> broker.committed("priced"));
      Workspace.Call second = run.stop();
      assertThat(second.exitCode()).isEqualTo(3);
      assertThat(second.report().get("written").asInt()).isEqualTo(4);
    }
    assertThat(answers(broker.committed("priced")))
        .containsExactlyInAnyOrder(
            "a hit 1 rates[1]@0",
            "a deleted  rates[1]@1",
            "b hit 2 rates[0]@0",
            "b hit 3 rates[0]@2");
  }

  @Test
  void aBrokerThatIsDownNeverLooksLikeAQuietTable() throws Exception {
    String job = watchingEvents(broker.create("owners", 1), "max-wait: 2s");
    broker.send(at("owners", 0, null, "a", "{\"v\":1}"));
    try (var run = new LiveRun(work, job)) {
      work.file("in/1.jsonl", eventNow("a"));
      run.await(1, () -> work.lines("out"));
      broker.close();
      try {
        work.file("in/2.jsonl", eventNow("a"));
        assertThat(run.await(1, () -> work.records("out/_rejects")).get(0).get("reason").asText())
            .isEqualTo("incomplete");
      } finally {
        broker.start();
      }
      broker.send(at("owners", 0, null, "a", "{\"v\":2}"));
      var files = new AtomicInteger(2);
      // Those that come before the reader has reconnected are rejected too.
      run.await(
          2,
          () -> {
            work.file("in/" + files.incrementAndGet() + ".jsonl", eventNow("a"));
            return work.lines("out");
          });
    }
    assertThat(answers(work.lines("out")))
        .containsOnly("a hit 1 owners[0]@0", "a hit 2 owners[0]@1");
  }

  @Test
  void anOpenTransactionAndANewPartitionAreWaitedFor() throws Exception {
    String job = watchingEvents(broker.create("stock", 1), "max-wait: 1m");
    try (var run = new LiveRun(work, job);
        var producer = broker.producer(Map.of("transactional.id", "stock"));
        Admin admin = broker.admin()) {
      work.file("in/0.jsonl", eventNow("none"));
      run.await(1, () -> work.lines("out"));
      producer.initTransactions();
      producer.beginTransaction();
      producer.send(at("stock", 0, null, "a", "{\"v\":1}")).get();
      work.file("in/1.jsonl", eventNow("a"));
      Thread.sleep(2_000);
      assertThat(work.lines("out")).hasSize(1);
      producer.commitTransaction();
      admin.createPartitions(Map.of("stock", NewPartitions.increaseTo(2))).all().get();
      broker.send(at("stock", 1, null, "b", "{\"v\":2}"));
      work.file("in/2.jsonl", eventNow("b"));
      assertThat(answers(run.await(3, () -> work.lines("out"))))
          .contains("a hit 1 stock[0]@0", "b hit 2 stock[1]@0");
    }
  }

  @Test
  void aBoundedRunReadsATopicAndAnUnreadableRowFollowsOnError() throws Exception {
    String job =
        """
        tables:
          t: {kafka: %s, key: k, effective: t, delay: 0s}
        input: {path: e.jsonl, time: t}
        steps:
          - lookup: {table: t, key: k, take: v, explain: why}
        output: {path: out}
        """
            .formatted(broker.create("history", 1));
    broker.send(
        at("history", 0, null, null, "{\"k\":7,\"v\":1,\"t\":\"2020-01-01\"}"),
        at("history", 0, null, null, "{\"k\":7,\"v\":2,\"t\":\"soon\"}"));
    work.file("e.jsonl", "{\"k\":\"7\",\"t\":\"2020-06-01\"}");
    assertThat(work.run(job + "on-error: fail").err())
        .contains("table `t`: history[0]@1: `t`: \"soon\" is not an ISO 8601 time");
    assertThat(work.run(job).exitCode()).isEqualTo(3);
    assertThat(answers(work.lines("out"))).containsExactly("7 hit 1 history[0]@0");
    String badLogin =
        "topic: history, properties: {security.protocol: SASL_PLAINTEXT, sasl.mechanism: PLAIN, sasl.jaas.config: 'org.apache.kafka.common.security.plain.PlainLoginModule required password=open sesame;'}";
    assertThat(work.call("validate", job.replace("topic: history", badLogin)).err())
        .contains("sasl.jaas.config")
        .doesNotContain("sesame");
    assertThat(work.call("validate", job.replace("take: v", "take: w")).err())
        .contains("has no column \"w\"");
    assertThat(work.call("validate", job.replace("topic: history", "topic: histroy")).err())
        .contains("job.yaml:2:", "topic `histroy`", "there is no such topic");
  }

  @Test
  void eventsThatKafkaDroppedUnreadFailTheJob() throws Exception {
    String job =
        "input: {kafka: %s}\noutput: {path: out}\n".formatted(broker.create("short", 1))
            + LiveRun.OFTEN;
    broker.send(at("short", 0, null, null, "{}"));
    String savepoint;
    try (var run = new LiveRun(work, job)) {
      run.await(1, () -> work.lines("out"));
      savepoint = run.stop().report().get("savepoint").asText();
    }
    broker.send(at("short", 0, null, null, "{}"), at("short", 0, null, null, "{}"));
    try (Admin admin = broker.admin()) {
      admin
          .deleteRecords(Map.of(new TopicPartition("short", 0), RecordsToDelete.beforeOffset(2)))
          .all()
          .get();
    }
    String hurried =
        job.replace(
            "200ms", "200ms, restart-strategy.exponential-delay.attempts-before-reset-backoff: 1");
    assertThat(new LiveRun(work, hurried, "--from-savepoint", savepoint).end().err())
        .contains(
            "warning: the job failed, and goes back",
            "no longer holds the unread events from {short-0=1}",
            "to carry on: ");
    try (var run =
        new LiveRun(
            work,
            job.replace("topic: short", "topic: short, properties: {auto.offset.reset: earliest}"),
            "--from-savepoint",
            new Recovery(work.folder() + "/out").newest().orElseThrow())) {
      assertThat(run.await(2, () -> work.lines("out"))).hasSize(2);
    }
  }

  private String watchingEvents(String topic, String wait) throws IOException {
    work.file("in/.keep", "");
    return """
        tables:
          t: {kafka: %s, key: k, delay: 200ms, %s}
        input: {path: in, watch: 50ms, time: t}
        steps:
          - lookup: {table: t, key: k, take: v, explain: why}
        output: {path: out}
        """
            .formatted(topic, wait)
        + LiveRun.OFTEN;
  }

  private static String eventNow(String key) {
    return "{\"k\":\"%s\",\"t\":\"%s\"}\n".formatted(key, Instant.now());
  }

  private static ProducerRecord<String, String> at(
      String topic, int partition, Long millis, String key, String value) {
    return new ProducerRecord<>(topic, partition, millis, key, value);
  }

  private static List<String> answers(List<String> events) {
    return events.stream()
        .map(Workspace::parse)
        .map(
            event ->
                String.join(
                    " ",
                    event.get("k").asText(),
                    event.at("/why/outcome").asText(),
                    event.path("v").asText(),
                    event.at("/why/source").asText()))
        .toList();
  }
}
