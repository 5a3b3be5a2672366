package io.flinklookup.jobs.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.jobs.BuiltJars;
import io.flinklookup.jobs.Jvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The bundle is all that a SQL user needs, and clashes with nothing. */
final class BundleIT {
  /** What the build has besides Flink, and a Flink installation has not. */
  private static final Pattern OURS =
      Pattern.compile(
          "flink-lookup|flinklookup|/com/fasterxml/|thisptr|fastcsv|hash4j|joni|jcodings|jspecify|kafka|woodstox|jdbc|duckdb");

  @Test
  void itHoldsOnlyOurOwnNames() throws IOException {
    try (var jar = new ZipFile(BuiltJars.bundle())) {
      assertThat(jar.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".class")))
          .isNotEmpty()
          .allMatch(name -> name.startsWith("io/flinklookup/"));
      assertThat(
              jar.stream()
                  .map(ZipEntry::getName)
                  .filter(name -> name.matches("META-INF/services/(?!io.flinklookup.).+")))
          .containsExactly("META-INF/services/org.apache.flink.table.factories.Factory");
    }
  }

  @Test
  void theSqlPageRunsWithOnlyTheBundleBesideFlink(@TempDir Path folder) throws Exception {
    List<SqlPage.Example> examples = new ArrayList<>(SqlPage.in(folder).examples());
    assertThat(examples).hasSizeGreaterThan(5);
    examples.add(
        new SqlPage.Example(
            """
        CREATE TEMPORARY TABLE unfolded (k STRING) WITH ('connector' = 'lookup', 'path' = '/data/stores.csv', 'unfold' = '{k: (.city | ascii_upcase | sub("O$"; "!"))}', 'key' = 'k');
        SELECT * FROM unfolded
        """,
            List.of("OSL!", "LISBON")));
    for (Class<?> needed : List.of(Session.class, Jvm.class)) {
      String file = needed.getName().replace('.', '/') + ".class";
      Files.createDirectories(folder.resolve("classes").resolve(file).getParent());
      Files.copy(needed.getResourceAsStream("/" + file), folder.resolve("classes").resolve(file));
    }
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(entry -> entry.endsWith(".jar") && !OURS.matcher(entry).find())
            .collect(
                joining(
                    File.pathSeparator,
                    "",
                    File.pathSeparator
                        + BuiltJars.bundle()
                        + File.pathSeparator
                        + folder.resolve("classes")));
    List<String> command =
        Jvm.command(
            List.of("-XX:TieredStopAtLevel=1", "-Dorg.slf4j.simpleLogger.defaultLogLevel=error"),
            classPath,
            Session.class.getName(),
            folder.toString());
    examples.forEach(example -> command.add(example.script()));
    Process process =
        new ProcessBuilder(command).redirectError(folder.resolve("err").toFile()).start();
    List<String> printed =
        new String(process.getInputStream().readAllBytes(), UTF_8).lines().toList();
    assertThat(process.waitFor()).as(Files.readString(folder.resolve("err"))).isZero();
    for (int i = 0; i < examples.size(); i++) {
      if (examples.get(i).rows() != null) {
        assertThat(printed.get(i))
            .isEqualTo(examples.get(i).rows().stream().sorted().toList().toString());
      }
    }
  }
}
