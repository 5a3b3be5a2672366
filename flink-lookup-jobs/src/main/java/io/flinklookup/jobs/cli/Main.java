package io.flinklookup.jobs.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point of the launcher and of {@code flink run}. */
@Command(
    name = "flink-lookup",
    description = "Enriches events with the reference data that was in effect when each happened.",
    versionProvider = Main.Release.class,
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:done",
      "1:failed",
      "2:wrong call or job file",
      "3:done, but errors rejected some events",
      "4:`get` found no row"
    })
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          RunCommand.class,
          ValidateCommand.class,
          PreviewCommand.class,
          GetCommand.class,
          ResourceCommand.class,
          TableCommand.class,
          ConsoleCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the release.")
  boolean version;

  final Supplier<CompletableFuture<Void>> stopRequests;

  private Main(Supplier<CompletableFuture<Void>> stopRequests) {
    this.stopRequests = stopRequests;
  }

  public static void main(String[] arguments) {
    int code =
        execute(
            new PrintWriter(System.out, true, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            StopSignals::listen,
            arguments);
    // Under `flink run` the process is Flink's, and it ends well by itself.
    if (code != ExitCode.DONE || StreamExecutionEnvironment.areExplicitEnvironmentsAllowed()) {
      System.exit(code);
    }
  }

  /**
   * Runs one command, and returns its exit code. A continuous run asks for what tells it to stop.
   */
  public static int execute(
      PrintWriter out,
      PrintWriter err,
      Supplier<CompletableFuture<Void>> stopRequests,
      String... arguments) {
    try {
      var line = new CommandLine(new Main(stopRequests));
      commandsFor(arguments).forEach(line::addSubcommand);
      return line.setOut(out)
          .setErr(err)
          .setExpandAtFiles(false)
          .setExecutionExceptionHandler((error, command, parsed) -> Failures.report(error, err))
          .execute(arguments);
    } catch (VirtualMachineError | LinkageError e) {
      // Left uncaught, these would end only this thread, and Flink's would keep the process alive.
      return Failures.report(e, err);
    }
  }

  /** Picocli is slow to learn a command, so it gets only the one that is called. */
  private static List<Class<?>> commandsFor(String... arguments) {
    List<Class<?>> called =
        COMMANDS.stream()
            .filter(
                command ->
                    arguments.length > 0
                        && command.getAnnotation(Command.class).name().equals(arguments[0]))
            .toList();
    return called.isEmpty() ? COMMANDS : called;
  }

  static final class Release implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"flink-lookup " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
