package io.flinklookup.jobs.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.jobs.BuiltJars;
import io.flinklookup.jobs.cli.Workspace;
import io.flinklookup.jobs.sql.SqlPage;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jars on a real cluster, through Flink's own clients. */
final class ClusterIT {
  private static final Path BUILDS_FLINK = Path.of("target/flink");
  private static final Path NEWER_FLINK = Path.of("target/newer-flink");
  private static final int KILLS = Integer.getInteger("cluster.kills", 2);

  private static final String FAULTY_JOB =
      """
      tables:
        t: {path: t.csv, key: k, history: changes, effective: {field: t, format: epoch-seconds}%s}
      input: {path: in, time: {field: t, format: epoch-seconds}%s}
      steps:
        - dedup: {key: id, within: forever, order: arrival}
        - lookup: {table: t, key: k, take: [v]}
      output: {path: %s}
      flink:
        execution.checkpointing.interval: 500ms
        # The kills come seconds apart, which the defaults take for a job that cannot run.
        restart-strategy.type: fixed-delay
        restart-strategy.fixed-delay.attempts: 100
      """;

  @TempDir Path folder;
  @TempDir Path home;

  @BeforeAll
  static void fetchNewerFlink() throws Exception {
    Process maven =
        new ProcessBuilder(
                "mvn",
                "-B",
                "-q",
                "-f",
                "src/test/cluster/pom.xml",
                "dependency:copy-dependencies",
                "-DoutputDirectory=" + NEWER_FLINK.toAbsolutePath())
            .redirectErrorStream(true)
            .start();
    String printed = new String(maven.getInputStream().readAllBytes(), UTF_8);
    assertThat(maven.waitFor()).as(printed).isZero();
  }

  @Test
  void theJobJarAndTheBundleRunOnANewerFlink(@TempDir Path sql) throws Exception {
    try (var cluster = new ProcessCluster(NEWER_FLINK, home)) {
      cluster.start(1);
      var work = new Workspace(folder);
      FileUtils.copyDirectory(
          new File("../docs/examples/orders"), folder.toFile(), file -> file.isFile());
      run(cluster, "job.yaml").ended(0);
      List<String> submitted = work.lines("out");
      work.cli("run ./job.yaml --overwrite").succeeded();
      assertThat(submitted).isNotEmpty().containsExactlyInAnyOrderElementsOf(work.lines("out"));

      // This path leads each process to its own working folder, so only the client finds the files
      // there.
      String job = Files.readString(folder.resolve("job.yaml"));
      for (String file : List.of("orders.jsonl", "prices.csv")) {
        work.file(
            "hidden.yaml",
            job.replace("path: " + file, "path: /proc/self/cwd/" + file)
                .replace("path: out", "path: none"));
        assertThat(run(cluster, "hidden.yaml").ended(1))
            .contains(
                file + ": no such file or folder on a TaskManager, though the client has found it");
        assertThat(folder.resolve("none")).doesNotExist();
      }

      List<SqlPage.Example> examples = SqlPage.in(sql).examples();
      Files.writeString(
          sql.resolve("page.sql"),
          examples.stream()
              .map(SqlPage.Example::script)
              .collect(
                  joining(
                      "",
                      "SET 'sql-client.execution.result-mode' = 'tableau';\nSET 'table.display.max-column-width' = '60';\n",
                      "")));
      String printed =
          cluster
              .client(
                  sql,
                  "org.apache.flink.table.client.SqlClient",
                  "embedded",
                  "-j",
                  BuiltJars.bundle(),
                  "-f",
                  "page.sql")
              .ended(0);
      assertThat(printed).doesNotContain("[ERROR]");
      assertThat(
              printed
                  .lines()
                  .map(
                      line ->
                          line.replaceAll(" +", " ")
                              .replace("<NULL>", "null")
                              .replaceAll("^\\| (\\+I \\| )?| \\|$", "")))
          .containsAll(
              examples.stream()
                  .flatMap(example -> Stream.ofNullable(example.rows()))
                  .flatMap(List::stream)
                  .toList());
    }
  }

  @Test
  void killsAndRescalesLeaveExactlyTheBatchAnswer() throws Exception {
    var work = new Workspace(folder);
    var random = new Random(7);
    work.file(
        "t.csv",
        IntStream.range(0, 500)
            .mapToObj(i -> "k%d,%d,v%d\n".formatted(i % 50, i / 50 * 100, i))
            .collect(joining("", "k,t,v\n", "")));
    work.file(
        "live.yaml", FAULTY_JOB.formatted(", watch: 200ms, delay: 0s", ", watch: 200ms", "out"));
    Set<Integer> ids = new HashSet<>();
    Files.createDirectories(folder.resolve("in"));
    try (var cluster = new ProcessCluster(BUILDS_FLINK, home)) {
      cluster.start(2);
      List<String> resume = List.of();
      for (int parallelism : List.of(2, 3, 1)) {
        ProcessCluster.Program client =
            run(
                cluster,
                Stream.concat(
                        Stream.of("live.yaml", "--parallelism", "" + parallelism), resume.stream())
                    .toArray(String[]::new));
        // Three subtasks need both TaskManagers, so every kill hits the job.
        for (int kills = parallelism == 3 ? KILLS : 0; kills >= 0; kills--) {
          addEvents(random, ids);
          ProcessCluster.await(() -> !client.process().isAlive() || committed(work) >= ids.size());
          assertThat(client.process().isAlive()).as(client.printed()).isTrue();
          if (kills > 0) {
            addEvents(random, ids);
            Thread.sleep(random.nextInt(800));
            cluster.replace(random.nextInt(2));
          }
        }
        client.process().destroy();
        Matcher savepoint = Pattern.compile("--from-savepoint (\\S+)").matcher(client.ended(0));
        assertThat(savepoint.find()).isTrue();
        resume = List.of("--from-savepoint", savepoint.group(1));
      }
    }
    work.run(
            FAULTY_JOB
                .formatted("", "", "batch")
                .replace(
                    "execution.checkpointing.interval: 500ms", "execution.runtime-mode: BATCH"))
        .succeeded();
    assertThat(work.lines("out").stream().sorted().toList())
        .hasSize(ids.size())
        .isEqualTo(work.lines("batch").stream().sorted().toList());
  }

  private long committed(Workspace work) {
    try {
      return work.lines("out").size();
    } catch (IOException | UncheckedIOException aPartWasBeingRenamed) {
      return 0;
    }
  }

  /** Events of one id are alike, so it does not matter which of them arrives first. */
  private void addEvents(Random random, Set<Integer> ids) throws IOException {
    int bound = ids.size() + 20_000;
    List<Integer> added = random.ints(20_000, 0, bound).boxed().toList();
    ids.addAll(added);
    Path written =
        Files.write(
            folder.resolve("events"),
            added.stream()
                .map(id -> "{\"id\":%d,\"k\":\"k%d\",\"t\":%d}".formatted(id, id % 53, id % 997))
                .toList());
    Files.move(written, folder.resolve("in/" + bound + ".jsonl"));
  }

  private ProcessCluster.Program run(ProcessCluster cluster, String... arguments)
      throws IOException {
    return cluster.client(
        folder,
        "org.apache.flink.client.cli.CliFrontend",
        Stream.concat(Stream.of("run", BuiltJars.job(), "run"), Stream.of(arguments))
            .toArray(String[]::new));
  }
}
