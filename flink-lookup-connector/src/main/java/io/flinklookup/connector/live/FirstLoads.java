package io.flinklookup.connector.live;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The lookups in this process whose tables are in their first load. No event can leave those, so a
 * job's own source need not read any. This only spares work: an event that comes anyway is held.
 */
public final class FirstLoads {
  /** The start of a job tells it from others well enough. */
  private record Load(long jobStart, CompletableFuture<Void> ended) {}

  private static final List<Load> RUNNING = new CopyOnWriteArrayList<>();

  private FirstLoads() {}

  /** The caller completes it when the load has ended, or the lookup closes. */
  static CompletableFuture<Void> begin(long jobStart) {
    var load = new Load(jobStart, new CompletableFuture<>());
    RUNNING.add(load);
    var unused = load.ended().thenRun(() -> RUNNING.remove(load));
    return load.ended();
  }

  /** One of the job's loads that has not ended. */
  public static Optional<CompletableFuture<Void>> pending(long jobStart) {
    return RUNNING.isEmpty()
        ? Optional.empty()
        : RUNNING.stream().filter(load -> load.jobStart() == jobStart).map(Load::ended).findAny();
  }
}
