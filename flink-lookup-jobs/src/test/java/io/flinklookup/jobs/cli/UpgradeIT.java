package io.flinklookup.jobs.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.flinklookup.jobs.Broker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Savepoints of a job with every kind of state, as released formats wrote them and as this build
 * does. With {@code -Dsavepoints.to=FOLDER} this build's are kept, to be a new format's fixtures.
 */
final class UpgradeIT {
  private static final Path FIXTURES = Path.of("src/test/fixtures");
  private static final String JOB =
      """
      catalog: ROOT/cat
      tables:
        stores: {path: ROOT/stores.csv, key: k}
        teams: {resource: {name: teams, version: latest}, key: k, watch: 100ms, delay: 0s}
        rates: {kafka: KAFKA, key: k, effective: t, delay: 0s}
        prices: {path: ROOT/prices, key: k, history: changes, effective: t, watch: 100ms, delay: DELAY, placement: PLACEMENT}
      input: {path: ROOT/in, watch: 100ms, time: t, delay: 1h}
      steps:
        - dedup: {key: id, within: forever}
        - lookup: {table: stores, key: k, take: store}
        - lookup: {table: zips, key: k, take: zip}
        # A further step
        - set: {again: 'lookup("stores"; .k).store'}
        - lookup: {table: teams, key: k, take: team}
        - lookup: {table: rates, key: k, take: rate}
        - lookup: {table: prices, key: k, take: price}
      output: {path: ROOT/out}
      flink: {execution.checkpointing.interval: 200ms, execution.checkpointing.dir: ROOT/kept}
      """;
  private static final String FIRST_EVENTS = event(1, 2001) + event(2, 2020) + event(3, 2021);

  @TempDir Path scratch;

  /** A keyed table also moves dedup to RocksDB. */
  @ParameterizedTest
  @CsvSource({"broadcast, savepoints-1", "keyed, savepoints-1", "broadcast,", "keyed,"})
  void aSavepointCarriesOnAtAnotherParallelismWithAFurtherStep(String placement, String release)
      throws Exception {
    Path kept =
        release == null ? stopAJob(placement) : FIXTURES.resolve(release).resolve(placement);
    Workspace work = workspace("restored");
    FileUtils.copyDirectory(kept.toFile(), work.folder().toFile());
    // The tables' files are gone and the topic says otherwise, so only state can give the answers.
    Files.createDirectories(work.folder().resolve("prices"));
    work.file("in/1.jsonl", FIRST_EVENTS)
        .file("in/2.jsonl", event(1, 2022) + event(4, 2022) + event(5, 2023));

    try (var broker = brokerWithRate("lost");
        var run =
            new LiveRun(
                work,
                job(broker, placement, "0s")
                    .replace(
                        "# A further step",
                        "- lookup: {name: added, table: teams, key: k, take: [{column: team, as: added}]}"),
                "-p",
                "3",
                "--from-savepoint",
                work.folder() + "/savepoint")) {
      run.await(3, () -> work.lines("out"));
      JsonNode report = run.stop().succeeded().report();

      assertThat(
              Stream.of("read", "written", "duplicates", "held")
                  .map(count -> report.get(count).asInt()))
          .containsExactly(6, 4, 1, 1);
    }
    assertThat(work.records("out"))
        .extracting(
            event ->
                Stream.of("id", "store", "zip", "again", "team", "rate", "price", "added")
                    .map(field -> event.path(field).asText("-"))
                    .collect(joining(" ")))
        .containsExactlyInAnyOrder(
            "2 Oslo 0150 Oslo red kept 3.50 -",
            "3 Oslo 0150 Oslo red kept 3.50 red",
            "4 Oslo 0150 Oslo red kept 3.50 red");
  }

  /**
   * The first event is written, the second waits for its price, and the third for the watermark.
   */
  private Path stopAJob(String placement) throws Exception {
    Workspace work =
        workspace("stopped")
            .file("stores.csv", "k,store\na,Oslo\n")
            .file("prices/1.csv", "k,t,price\na,2000-01-01,3.20\na,2015-01-01,3.50\n")
            .file("in/1.jsonl", FIRST_EVENTS);
    work.upload("teams", "teams.csv", "k,team\na,red\n", "--effective", "2000-01-01");
    work.upload("zips", "zips.csv", "k,zip\na,0150\n");
    work.create("zips", "{resource: {name: zips, version: 1}, key: k}").succeeded();
    String since2010 =
        ChronoUnit.DAYS.between(Instant.parse("2010-01-01T00:00:00Z"), Instant.now()) + "d";
    JsonNode report;
    try (var broker = brokerWithRate("kept");
        var run = new LiveRun(work, job(broker, placement, since2010), "-p", "2")) {
      run.await(1, () -> work.lines("out"));
      report = run.stop().succeeded().report();
    }
    assertThat(report.get("held").asInt()).isEqualTo(2);

    Path kept = Path.of(System.getProperty("savepoints.to", scratch.toString()), placement);
    Path savepoint =
        Path.of("out/_savepoints").resolve(Path.of(report.get("savepoint").asText()).getFileName());
    FileUtils.copyDirectory(
        work.folder().resolve(savepoint).toFile(), kept.resolve("savepoint").toFile());
    for (String needed : List.of("cat", "kept/tables")) {
      FileUtils.copyDirectory(
          work.folder().resolve(needed).toFile(), kept.resolve(needed).toFile());
    }
    return kept;
  }

  private Workspace workspace(String name) {
    OtherFileSystem.MOVED_TO.set(scratch.resolve(name));
    return new Workspace(scratch.resolve(name));
  }

  private Broker brokerWithRate(String rate) throws Exception {
    var broker = new Broker(scratch.resolve("broker-" + rate));
    broker.create("rates", 1);
    broker.send(
        new ProducerRecord<>(
            "rates", "{\"k\":\"a\",\"t\":\"2000-01-01\",\"rate\":\"" + rate + "\"}"));
    return broker;
  }

  private static String job(Broker broker, String placement, String delay) {
    return JOB.replace("ROOT", OtherFileSystem.MOVABLE)
        .replace("KAFKA", broker.setting("rates"))
        .replace("PLACEMENT", placement)
        .replace("DELAY", delay);
  }

  private static String event(int id, int year) {
    return "{\"id\":%d,\"k\":\"a\",\"t\":\"%d-01-01\"}\n".formatted(id, year);
  }
}
