package io.flinklookup.jobs;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;

/** What the tests and benchmarks need to start Java, and Flink in it. */
public final class Jvm {
  public static final String CLASS_PATH = System.getProperty("java.class.path");

  private Jvm() {}

  public static List<String> command(
      List<String> options, String classPath, String main, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    command.addAll(List.of("-cp", classPath, main));
    command.addAll(List.of(arguments));
    return command;
  }

  /** Flink's options, with those added that keep its ports on loopback. */
  public static Configuration onLoopback(Map<String, String> options) {
    Configuration config = Configuration.fromMap(options);
    Stream.of("rest.address", "rest.bind-address", "jobmanager.bind-host", "taskmanager.bind-host")
        .forEach(key -> config.setString(key, "127.0.0.1"));
    config.setString("rest.bind-port", "0");
    return config;
  }
}
