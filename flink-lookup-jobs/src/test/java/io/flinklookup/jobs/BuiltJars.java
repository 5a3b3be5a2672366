package io.flinklookup.jobs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The paths of the jars that the build has packaged. */
public final class BuiltJars {
  private BuiltJars() {}

  public static String job() throws IOException {
    return find("flink-lookup-jobs", ".jar");
  }

  public static String bundle() throws IOException {
    return find("flink-lookup-connector", "-bundle.jar");
  }

  private static String find(String module, String ending) throws IOException {
    String name = module + "-[\\d.]+(-SNAPSHOT)?" + Pattern.quote(ending);
    try (Stream<Path> files = Files.list(Path.of("..", module, "target"))) {
      return files
          .filter(file -> file.getFileName().toString().matches(name))
          .findFirst()
          .orElseThrow()
          .toAbsolutePath()
          .toString();
    }
  }
}
