package io.flinklookup.jobs.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.jobs.jdbc.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A running job, while its database changes, stops and starts again. */
final class OutageIT {
  private Workspace work;
  private Postgres database;
  private int events;

  @BeforeEach
  void open(@TempDir Path folder) throws Exception {
    work = new Workspace(folder);
    Files.createDirectory(folder.resolve("in"));
    database = Postgres.forTest();
    database.execute(
        "CREATE TABLE teams (k TEXT PRIMARY KEY, v TEXT); INSERT INTO teams VALUES ('u1', 'Sales'), ('u2', 'Legal')");
  }

  @AfterEach
  void stop() throws IOException {
    if (database != null) {
      database.close();
    }
  }

  @Test
  void anOutageIsNeverAMissAndNeedsNoRestart() throws Exception {
    try (var run =
        new LiveRun(work, job("cache: on-demand, ttl: 1ms}, max-wait: 300ms, on-timeout: stale"))) {
      assertThat(ask(run, "u1")).isEqualTo("Sales");
      database.stop();
      assertThat(List.of(ask(run, "u1"), ask(run, "u2")))
          .containsExactly("Sales stale", "source-error");
      database.start();
      while (!ask(run, "u2").equals("Legal")) {
        assertThat(events).isLessThan(50);
      }
      assertThat(run.stop().failed(3) + work.lines("out/_rejects"))
          .contains("source-error")
          .doesNotContain("not-found", Postgres.PASSWORD, "restart");
    }
  }

  @Test
  void aShortOutageIsSatOut() throws Exception {
    try (var run = new LiveRun(work, job("cache: none}"))) {
      assertThat(ask(run, "u1")).isEqualTo("Sales");
      database.stop();
      send("u2", 1);
      Thread.sleep(700);
      database.start();
      assertThat(run.await(2, this::answers)).containsExactly("Sales", "Legal");
      run.stop().succeeded();
    }
  }

  @Test
  void missesHaveALifetimeOfTheirOwnAndABurstIsOneQuery() throws Exception {
    database.execute("ALTER SYSTEM SET log_statement = 'all'");
    database.execute("SELECT pg_reload_conf()");
    try (var run = new LiveRun(work, job("cache: on-demand, ttl: 1h, miss-ttl: 3s}"), "-p", "1")) {
      assertThat(ask(run, "u1")).isEqualTo("Sales");
      send("u9", 10_000);
      run.await(events, this::answers);
      assertThat(database.log().lines().filter(line -> line.contains("$1 = 'u9'"))).hasSize(1);
      database.execute(
          "INSERT INTO teams VALUES ('u9', 'Legal'); UPDATE teams SET v = 'Other' WHERE k = 'u1'");
      Thread.sleep(3_000);
      assertThat(List.of(ask(run, "u9"), ask(run, "u1"))).containsExactly("Legal", "Sales");
    }
  }

  @Test
  void aRefreshSwapsTheTableAndOneThatFailsKeepsIt() throws Exception {
    try (var run = new LiveRun(work, job("refresh: 50ms}"))) {
      assertThat(ask(run, "u1")).isEqualTo("Sales");
      database.execute("UPDATE teams SET v = 'Other'; DELETE FROM teams WHERE k = 'u2'");
      while (!ask(run, "u1").equals("Other")) {
        assertThat(events).isLessThan(50);
      }
      assertThat(ask(run, "u2")).isEqualTo("not-found");
      database.stop();
      while (!ask(run, "u1").equals("Other stale")) {
        assertThat(events).isLessThan(50);
      }
      database.start();
      while (!ask(run, "u1").equals("Other")) {
        assertThat(events).isLessThan(100);
      }
      assertThat(run.stop().report().at("/steps/0/failed-refreshes").asInt()).isPositive();
    }
  }

  @Test
  void aRestoreKeepsTheRowsThatWereLoadedAtTheStart() throws Exception {
    String savepoint;
    try (var run = new LiveRun(work, job("cache: on-start}"))) {
      assertThat(ask(run, "u1")).isEqualTo("Sales");
      savepoint = run.stop().report().get("savepoint").asText();
    }
    database.stop();
    try (var run = new LiveRun(work, job("cache: on-start}"), "--from-savepoint", savepoint)) {
      assertThat(ask(run, "u2")).isEqualTo("Legal");
    }
  }

  private String job(String settings) {
    return """
        tables: {t: {key: k, jdbc: {url: '%s', user: %s, password: %s, table: teams, %s}}
        input: {path: in, watch: 20ms}
        steps: [lookup: {table: t, key: k, take: [v], explain: why, warn: false}]
        output: {path: out}
        """
            .formatted(database.url(), Postgres.USER, Postgres.PASSWORD, settings)
        + LiveRun.OFTEN;
  }

  private void send(String key, int times) throws IOException {
    work.file(
        "in/" + events + ".jsonl",
        IntStream.range(events, events + times)
            .mapToObj(n -> "{\"n\":" + n + ",\"k\":\"" + key + "\"}\n")
            .collect(joining()));
    events += times;
  }

  private String ask(LiveRun run, String key) throws Exception {
    send(key, 1);
    return run.await(events, this::answers).get(events - 1);
  }

  private List<String> answers() throws IOException {
    Map<Integer, String> answers = new TreeMap<>();
    work.records("out")
        .forEach(
            event ->
                answers.put(
                    event.get("n").asInt(),
                    event.path("v").asText(event.at("/why/outcome").asText())
                        + (event.get("why").has("stale") ? " stale" : "")));
    work.records("out/_rejects")
        .forEach(
            reject -> answers.put(reject.at("/event/n").asInt(), reject.get("reason").asText()));
    return List.copyOf(answers.values());
  }
}
