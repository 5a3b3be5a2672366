package io.flinklookup.jobs.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A continuous run in the background, which a test stops as Ctrl-C would. */
final class LiveRun implements AutoCloseable {
  static final String OFTEN = "flink: {execution.checkpointing.interval: 200ms}\n";

  private final CompletableFuture<Void> stop = new CompletableFuture<>();
  private final CompletableFuture<Workspace.Call> call = new CompletableFuture<>();

  LiveRun(Workspace work, String job, String... options) {
    String[] all = Stream.concat(Stream.of("--json"), Stream.of(options)).toArray(String[]::new);
    new Thread(
            () -> {
              try {
                call.complete(work.call(stop, "run", job, all));
              } catch (IOException | RuntimeException e) {
                call.completeExceptionally(e);
              }
            })
        .start();
  }

  /** Waits until there are so many, and returns them. */
  <T> List<T> await(int count, Callable<List<T>> found) throws Exception {
    Instant deadline = Instant.now().plusSeconds(60);
    while (found.call().size() < count) {
      assertThat(call).as(() -> "the run ended: " + call.join().err()).isNotDone();
      assertThat(Instant.now())
          .as("%d were expected, and there are %s", count, found.call())
          .isBefore(deadline);
      Thread.sleep(50);
    }
    return found.call();
  }

  Workspace.Call stop() {
    stop.complete(null);
    return end();
  }

  Workspace.Call end() {
    return call.orTimeout(90, TimeUnit.SECONDS).join();
  }

  @Override
  public void close() {
    stop();
  }
}
