package io.flinklookup.jobs.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.flinklookup.jobs.Jvm;
import io.flinklookup.jobs.Machine;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** A folder in which a test writes files and calls the command line, as a user would. */
public record Workspace(Path folder) {
  /** Refuses a field that stands twice, which no output may hold. */
  static final ObjectMapper JSON =
      new ObjectMapper().enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);

  public record Call(int exitCode, String out, String err) {
    public Call succeeded() {
      assertThat(exitCode).as(err).isZero();
      return this;
    }

    /** What it said, having ended with this code. */
    public String failed(int code) {
      assertThat(exitCode).as(out + err).isEqualTo(code);
      return err;
    }

    public JsonNode report() {
      return parse(out);
    }
  }

  /** The folder of public data; the test is skipped without it, except in CI. */
  public static Path publicData(String set) {
    Path data = Path.of(System.getProperty("public.data", "absent"), set).normalize();
    Machine.assume(
        Files.isDirectory(data),
        "no public data at " + data + "; name its folder with -Dpublic.data");
    return data;
  }

  public static List<String> unzip(Path file) throws IOException {
    try (var in = new GZIPInputStream(Files.newInputStream(file))) {
      return new String(in.readAllBytes(), UTF_8).lines().toList();
    }
  }

  static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Workspace file(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
    return this;
  }

  public Call run(String job, String... options) throws IOException {
    return call(
        "run", job, Stream.concat(Stream.of("--json"), Stream.of(options)).toArray(String[]::new));
  }

  public Call call(String command, String job, String... options) throws IOException {
    return call(new CompletableFuture<>(), command, job, options);
  }

  Call call(CompletableFuture<Void> stop, String command, String job, String... options)
      throws IOException {
    file("job.yaml", job);
    return execute(
        stop,
        Stream.concat(Stream.of(command, folder + "/job.yaml"), Stream.of(options))
            .toArray(String[]::new));
  }

  /** A command line, split at its spaces. A word that starts with ./ is a path in the folder. */
  public Call cli(String line) {
    return execute(
        new CompletableFuture<>(),
        Stream.of(line.split(" ", -1))
            .map(word -> word.startsWith("./") ? folder + word.substring(1) : word)
            .toArray(String[]::new));
  }

  /**
   * Runs a command line in a process of its own, from the folder, and through the wrapper's command
   * if there is one.
   */
  Process start(String line, String... wrapper) throws IOException {
    List<String> command =
        Jvm.command(
            List.of("-XX:TieredStopAtLevel=1"),
            Jvm.CLASS_PATH,
            Main.class.getName(),
            line.split(" ", -1));
    command.addAll(0, List.of(wrapper));
    return new ProcessBuilder(command)
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(folder.resolve("process.log").toFile()))
        .start();
  }

  /** As {@link #cli}, on the catalog in the folder {@code cat}. */
  public Call catalog(String line) {
    return cli(line + " --catalog ./cat");
  }

  /** Stores the text as the resource's next version. */
  public void upload(String resource, String name, String text, String... options)
      throws IOException {
    file("upload/" + name, text)
        .catalog(
            String.join(
                    " ", "resource upload", resource, "./upload/" + name, String.join(" ", options))
                .strip())
        .succeeded();
  }

  public Call create(String table, String yaml) throws IOException {
    return file("table.yaml", yaml).catalog("table create " + table + " ./table.yaml");
  }

  private Call execute(CompletableFuture<Void> stop, String... arguments) {
    var out = new StringWriter();
    var err = new StringWriter();
    int code =
        Main.execute(new PrintWriter(out, true), new PrintWriter(err, true), () -> stop, arguments);
    return new Call(code, out.toString(), err.toString().replace(folder + "/", ""));
  }

  /** The lines of a folder's part files. */
  public List<String> lines(String name) throws IOException {
    List<String> lines = new ArrayList<>();
    if (!Files.exists(folder.resolve(name))) {
      return lines;
    }
    try (Stream<Path> files = Files.list(folder.resolve(name))) {
      for (Path part :
          files
              .filter(file -> file.getFileName().toString().startsWith("part-"))
              .sorted()
              .toList()) {
        try {
          lines.addAll(Files.readAllLines(part));
        } catch (NoSuchFileException overwritten) {
          return List.of();
        }
      }
    }
    return lines;
  }

  public List<JsonNode> records(String name) throws IOException {
    return lines(name).stream().map(Workspace::parse).toList();
  }
}
