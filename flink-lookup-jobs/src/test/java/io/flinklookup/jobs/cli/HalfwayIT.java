package io.flinklookup.jobs.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A bounded run that dies, or can write no more, halfway. */
final class HalfwayIT {
  private static final int EVENTS = 1_000_000;

  @Test
  void itLeavesNothingThatPassesForResults(@TempDir Path folder) throws Exception {
    var work = new Workspace(folder);
    Files.write(
        folder.resolve("e.jsonl"),
        IntStream.range(0, EVENTS).mapToObj(i -> "{\"n\":" + i + "}").toList());
    String job = "{input: {path: e.jsonl}, steps: [set: {m: '.n + 1'}], output: {path: out}}";
    Process process = work.file("job.yaml", job).start("run job.yaml");
    try {
      while (!hasBegunToWrite(folder)) {
        assertThat(process.waitFor(10, TimeUnit.MILLISECONDS)).as("it ended first").isFalse();
      }
    } finally {
      process.destroyForcibly().waitFor();
    }

    assertThat(work.lines("out")).isEmpty();
    assertThat(folder.resolve("out/_SUCCESS")).doesNotExist();
    work.run(job).succeeded();
    assertThat(work.lines("out").size()).isEqualTo(EVENTS);
    assertThat(folder.resolve("out/_SUCCESS")).exists();
  }

  /**
   * A limit on the size of files fails a write as a full disk does, and needs no privilege. Flink
   * unpacks a jar of 20 MB.
   */
  @Test
  void aFullDiskLeavesTheEarlierResults(@TempDir Path folder) throws Exception {
    var work = new Workspace(folder).file("e.jsonl", "{}");
    work.run("{input: {path: e.jsonl}, output: {path: out}}").succeeded();
    work.file("e.jsonl", ("{\"n\":\"" + "x".repeat(40) + "\"}\n").repeat(EVENTS));

    Process process =
        work.start(
            "run job.yaml --overwrite -p 1",
            "bash",
            "-c",
            "ulimit -f 30000 && exec \"$@\"",
            "limited");

    assertThat(process.waitFor()).isEqualTo(1);
    assertThat(folder.resolve("process.log"))
        .content()
        .contains("/out: could not be written to: File too large")
        .doesNotContain("Exception");
    assertThat(folder.resolve("out").toFile().list())
        .containsExactlyInAnyOrder("part-00000.jsonl", "_SUCCESS");
    assertThat(work.lines("out")).containsExactly("{}");
  }

  private static boolean hasBegunToWrite(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.anyMatch(
          file -> file.getFileName().toString().contains("part-") && file.toFile().length() > 0);
    }
  }
}
