package io.flinklookup.jobs.jdbc;

import io.flinklookup.jobs.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A real PostgreSQL on loopback, from the programs that Debian's package installs. */
public final class Postgres implements AutoCloseable {
  public static final String USER = "tester";
  public static final String PASSWORD = "s3cret-pa55word";

  /** The server refuses to run as root. */
  private static final List<String> AS_USER =
      System.getProperty("user.name").equals("root")
          ? List.of("runuser", "-u", "postgres", "--")
          : List.of();

  private final Path programs =
      programs().orElseThrow(() -> new IllegalStateException("PostgreSQL is not installed"));
  private final Path folder = Files.createTempDirectory("postgres");
  private final int port;

  public Postgres() throws IOException, InterruptedException {
    port = Machine.freePort();
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
    Files.writeString(folder.resolve("password"), PASSWORD);
    run(
        "initdb",
        "-D",
        "data",
        "-U",
        USER,
        "--pwfile=password",
        "--auth=md5",
        "--no-sync",
        "-E",
        "UTF8",
        "--locale=C.UTF-8");
    start();
  }

  /** The test is skipped where PostgreSQL is not installed, except in CI. */
  public static Postgres forTest() throws IOException, InterruptedException {
    Machine.assume(
        programs().isPresent(),
        "PostgreSQL is not installed; on Debian, `apt-get install postgresql`");
    return new Postgres();
  }

  private static Optional<Path> programs() throws IOException {
    Path versions = Path.of("/usr/lib/postgresql");
    if (!Files.isDirectory(versions)) {
      return Optional.empty();
    }
    try (Stream<Path> found = Files.list(versions)) {
      return found
          .map(version -> version.resolve("bin"))
          .filter(bin -> Files.exists(bin.resolve("initdb")))
          .max(Comparator.naturalOrder());
    }
  }

  public String url() {
    return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
  }

  public String log() throws IOException {
    return Files.readString(folder.resolve("server.log"));
  }

  public void execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url(), USER, PASSWORD);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  public void start() throws IOException, InterruptedException {
    run(
        "pg_ctl",
        "start",
        "-w",
        "-D",
        "data",
        "-l",
        "server.log",
        "-o",
        "-c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off -p " + port);
  }

  public void stop() throws IOException, InterruptedException {
    run("pg_ctl", "stop", "-w", "-D", "data", "-m", "fast");
  }

  @Override
  public void close() throws IOException {
    try {
      if (Files.exists(folder.resolve("data/postmaster.pid"))) {
        stop();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    org.apache.commons.io.FileUtils.deleteDirectory(folder.toFile());
  }

  private void run(String program, String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(AS_USER);
    command.add(programs.resolve(program).toString());
    command.addAll(List.of(arguments));
    Path log = folder.resolve("command.log");
    if (new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start()
            .waitFor()
        != 0) {
      throw new IOException(program + " failed: " + Files.readString(log));
    }
  }
}
