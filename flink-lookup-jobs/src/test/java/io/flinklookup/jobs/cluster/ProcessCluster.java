package io.flinklookup.jobs.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.jobs.Jvm;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** A JobManager and TaskManagers on loopback, each in a process of its own. */
final class ProcessCluster implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private static final String CONFIG =
      """
      jobmanager.rpc.address: 127.0.0.1
      jobmanager.rpc.port: %d
      jobmanager.bind-host: 127.0.0.1
      jobmanager.memory.process.size: 1g
      rest.address: 127.0.0.1
      rest.bind-address: 127.0.0.1
      rest.port: %d
      sql-gateway.endpoint.rest.bind-address: 127.0.0.1
      taskmanager.host: 127.0.0.1
      taskmanager.bind-host: 127.0.0.1
      taskmanager.numberOfTaskSlots: 2
      taskmanager.cpu.cores: 2
      taskmanager.memory.task.heap.size: 512m
      taskmanager.memory.task.off-heap.size: 0m
      taskmanager.memory.framework.heap.size: 128m
      taskmanager.memory.framework.off-heap.size: 128m
      taskmanager.memory.managed.size: 128m
      taskmanager.memory.network.min: 64m
      taskmanager.memory.network.max: 64m
      taskmanager.memory.jvm-metaspace.size: 256m
      taskmanager.memory.jvm-overhead.min: 192m
      taskmanager.memory.jvm-overhead.max: 192m
      security.delegation.tokens.enabled: false
      heartbeat.interval: 500ms
      io.tmp.dirs: %s
      """;

  /** A process, and the file with all that it has printed. */
  record Program(Process process, Path log) {
    String printed() throws IOException {
      return Files.readString(log);
    }

    String ended(int code) throws IOException, InterruptedException {
      assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).as(printed()).isTrue();
      assertThat(process.exitValue()).as(printed()).isEqualTo(code);
      return printed();
    }
  }

  private final Path jars;
  private final Path home;
  private final List<Process> started = new ArrayList<>();
  private final List<Process> taskManagers = new ArrayList<>();

  ProcessCluster(Path jars, Path home) throws IOException {
    this.jars = jars.toAbsolutePath();
    this.home = home;
    Files.createDirectories(home.resolve("empty"));
    try (var rpc = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        var rest = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Files.writeString(
          home.resolve("config.yaml"),
          CONFIG.formatted(rpc.getLocalPort(), rest.getLocalPort(), home));
    }
  }

  ProcessCluster start(int workers) throws Exception {
    Program jobManager =
        java(
            home,
            "info",
            "org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint",
            "--configDir",
            home.toString());
    await(() -> jobManager.printed().contains("Starting the resource manager"));
    for (int i = 0; i < workers; i++) {
      taskManagers.add(taskManager());
    }
    await(() -> jobManager.printed().split("Registering TaskManager with", -1).length > workers);
    return this;
  }

  /** Kills a TaskManager without warning, and starts another. */
  void replace(int worker) throws IOException, InterruptedException {
    taskManagers.get(worker).destroyForcibly().waitFor();
    taskManagers.set(worker, taskManager());
  }

  /** Starts one of Flink's clients, in a working folder that is not the cluster's. */
  Program client(Path folder, String main, String... arguments) throws IOException {
    return java(folder, "error", main, arguments);
  }

  static void await(Callable<Boolean> condition) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!condition.call()) {
      assertThat(Instant.now()).as("the time to wait").isBefore(deadline);
      Thread.sleep(100);
    }
  }

  @Override
  public void close() {
    started.forEach(process -> process.destroyForcibly().onExit().join());
  }

  private Process taskManager() throws IOException {
    return java(
            home,
            "warn",
            "org.apache.flink.runtime.taskexecutor.TaskManagerRunner",
            "--configDir",
            home.toString())
        .process();
  }

  private Program java(Path folder, String logLevel, String main, String... arguments)
      throws IOException {
    List<String> command =
        Jvm.command(
            List.of(
                "-Xmx768m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=" + logLevel,
                "-Djava.io.tmpdir=" + home,
                "-Duser.home=" + home),
            jars + "/*",
            main,
            arguments);
    Path log = home.resolve(started.size() + ".log");
    var builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().put("FLINK_CONF_DIR", home.toString());
    builder.environment().put("FLINK_LIB_DIR", home + "/empty");
    builder.environment().put("FLINK_PLUGINS_DIR", home + "/empty");
    Process process = builder.start();
    started.add(process);
    return new Program(process, log);
  }
}
