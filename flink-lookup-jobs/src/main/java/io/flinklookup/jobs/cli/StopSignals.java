package io.flinklookup.jobs.cli;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jline.utils.Signals;

/**
 * Turns Ctrl-C into a request. In a shutdown hook it would race with those in which Flink deletes
 * its files.
 */
final class StopSignals {
  private static final int INTERRUPTED = 130;

  private StopSignals() {}

  /** Completes at the first SIGINT or SIGTERM. A second ends the process. */
  static CompletableFuture<Void> listen() {
    var stop = new CompletableFuture<Void>();
    for (String signal : List.of("INT", "TERM")) {
      Signals.register(
          signal,
          () -> {
            if (!stop.complete(null)) {
              System.exit(INTERRUPTED);
            }
          });
    }
    return stop;
  }
}
