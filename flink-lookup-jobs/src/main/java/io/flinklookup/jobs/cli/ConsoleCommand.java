package io.flinklookup.jobs.cli;

import io.flinklookup.core.catalog.Catalog;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.jobs.console.ConsoleServer;
import io.flinklookup.jobs.console.Workbench;
import io.flinklookup.jobs.definition.JobDefinition;
import java.io.IOException;
import java.net.BindException;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(name = "console", description = "Serves the web console on this machine, until Ctrl-C.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class ConsoleCommand implements Callable<Integer> {
  private static final int LAST_PORT = 65_535;

  @Spec private CommandSpec spec;
  @ParentCommand private Main main;
  @Mixin private TablesOption tables;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The port on 127.0.0.1; 0 takes a free one. Default: 8642.")
  private int port = 8642;

  @Override
  public Integer call() throws IOException {
    if (port < 0 || port > LAST_PORT) {
      throw new ParameterException(spec.commandLine(), "--port must be from 0 to " + LAST_PORT);
    }
    Optional<JobDefinition> job = tables.job();
    String named = tables.catalogFolder();
    String folder =
        named != null
            ? FileSet.fromHere(named)
            : job.map(JobDefinition::catalog).map(Catalog::folder).orElse(null);
    CompletableFuture<Void> stop = main.stopRequests.get();
    try (var server = new ConsoleServer(port, new Workbench(tables.jobFile(), folder))) {
      spec.commandLine().getOut().println(server.address());
      spec.commandLine().getErr().println("the console is at that address; Ctrl-C stops it");
      stop.join();
    } catch (BindException e) {
      throw new InputException(
          "port " + port + " cannot be used (" + e.getMessage() + "); choose another with --port");
    }
    return ExitCode.DONE;
  }
}
