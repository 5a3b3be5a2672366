package io.flinklookup.jobs.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.jobs.Jvm;
import io.flinklookup.jobs.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Has Jazzer try each of our own parsers, starting from a few good inputs. By default that is a
 * fixed number of seeded runs; {@code -Dfuzz.seconds=N} searches for so long from a new seed.
 */
final class FuzzIT {
  private static final Integer SECONDS = Integer.getInteger("fuzz.seconds");

  static Stream<Arguments> targets() throws IOException {
    List<String> jobs = new ArrayList<>();
    for (String page : List.of("job-file", "live", "matching", "databases", "dedup", "jq")) {
      jobs.addAll(Manual.blocks("docs/" + page + ".md", "yaml"));
    }
    return Stream.of(
        Arguments.of(JobFiles.class, 1_000, jobs),
        Arguments.of(
            LineBlocks.class,
            2_000,
            List.of(
                "{\"a\":[1,{\"b\":\"\\u00e9\"}],\"a\":null}\r\n\n{\"c\":-1.5e3,\"d\":NaN}",
                "k;v\n1;\"a\"\"\nb\"\r\n2;é")),
        Arguments.of(
            TimeTexts.class,
            5_000,
            List.of(
                "2024-02-29T23:59:59.123456789+05:30",
                "2024-03-04 10:15",
                "-1700000000.5",
                "04/03/2024 10:15",
                "1.5h")),
        Arguments.of(
            KeyTexts.class,
            5_000,
            List.of(
                "7.0e1\n70",
                "10.4.0.0/16\n10.4.0.1",
                "2001:db8::/32\n2001:db8::1",
                "a*[!b-d]?\naxé",
                "-Infinity\n5")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("targets")
  void noInputBreaksItsRules(Class<?> target, int runs, List<String> seeds, @TempDir Path folder)
      throws Exception {
    Path corpus = Files.createDirectory(folder.resolve("corpus"));
    for (int i = 0; i < seeds.size(); i++) {
      Files.writeString(corpus.resolve("seed-" + i), seeds.get(i));
    }
    List<String> command =
        Jvm.command(
            List.of(
                "-Xmx1g",
                "-XX:TieredStopAtLevel=" + (SECONDS == null ? 1 : 4),
                "-Djava.io.tmpdir=" + folder),
            Jvm.CLASS_PATH,
            "com.code_intelligence.jazzer.Jazzer",
            "--target_class=" + target.getName(),
            "--instrumentation_includes=io.flinklookup.**",
            "--custom_hook_includes=io.flinklookup.**",
            "-timeout=30",
            "-rss_limit_mb=0",
            corpus.toString());
    command.addAll(
        SECONDS == null
            ? List.of("-seed=1", "-runs=" + runs)
            : List.of("-max_total_time=" + SECONDS));

    Process jazzer =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String printed = new String(jazzer.getInputStream().readAllBytes(), UTF_8);

    assertThat(jazzer.waitFor()).as(printed.replaceAll("(?m)^(#\\d|INFO).*\n", "")).isZero();
    assertThat(printed).containsPattern("Done \\d{4,} runs");
  }
}
