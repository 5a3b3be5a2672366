package io.flinklookup.connector.jdbc;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.loaded.KeyHistory;
import io.flinklookup.core.resolver.LookupOptions;
import io.flinklookup.core.resolver.LookupTime;
import io.flinklookup.core.resolver.Route;
import io.flinklookup.core.resolver.Search;
import io.flinklookup.core.step.Tally;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.apache.flink.metrics.MetricGroup;
import org.jspecify.annotations.Nullable;

/** The tables of one route, some of which have to be asked. */
public final class Fetchers implements AutoCloseable {
  private final Route route;
  private final Map<String, ? extends Table<?>> loaded;
  private final Map<String, Fetcher> fetchers = new HashMap<>();
  private final boolean timed;

  public Fetchers(
      Route route,
      Map<String, ? extends Table<?>> loaded,
      List<DatabaseContent> asked,
      LookupOptions options,
      MetricGroup metrics) {
    this.route = route;
    this.loaded = loaded;
    asked.forEach(
        table ->
            fetchers.put(
                table.definition().name(),
                table.open(metrics, options.time() instanceof LookupTime.Newest)));
    this.timed =
        new Search(route, loaded).needsEventTime(options)
            || asked.stream()
                .anyMatch(
                    table ->
                        options.needsEventTime(table.definition().validity().history(), false));
  }

  /** Starts on some events. */
  public Round round() {
    return new Round();
  }

  public void count(Tally tally) {
    fetchers.values().forEach(fetcher -> fetcher.count(tally));
  }

  @Override
  public void close() {
    fetchers.values().forEach(Fetcher::close);
    fetchers.clear();
  }

  /**
   * What some events have asked for. A search through it asks for whatever it lacks, and meanwhile
   * ends in an error. So searching again, once that has come, gets one table further on the route.
   */
  public final class Round implements Search.Opener {
    private static final Table<?> NOT_YET =
        KeyHistory.unavailable(History.STATIC, "it has yet to answer");

    private final Map<String, Map<Key, CompletableFuture<Table<?>>>> asked = new HashMap<>();
    private final List<CompletableFuture<Table<?>>> awaited = new ArrayList<>();

    public Search search() {
      return new Search(route, this, timed);
    }

    @Override
    public Table<?> open(String name, Key key) {
      Fetcher fetcher = fetchers.get(name);
      if (fetcher == null) {
        return requireNonNull(loaded.get(name));
      }
      CompletableFuture<Table<?>> table =
          asked
              .computeIfAbsent(name, unused -> new HashMap<>())
              .computeIfAbsent(
                  fetcher.isWhole() ? Key.EMPTY : key.typed(), unused -> fetcher.request(key));
      if (table.isDone() && !table.isCompletedExceptionally()) {
        return table.join();
      }
      awaited.add(table);
      return NOT_YET;
    }

    /** What the searches since the last call lacked; null if nothing. */
    public @Nullable CompletableFuture<Void> takeAwaited() {
      CompletableFuture<Void> all =
          awaited.isEmpty()
              ? null
              : CompletableFuture.allOf(awaited.toArray(CompletableFuture<?>[]::new));
      awaited.clear();
      return all;
    }

    /** Searches again and again, waiting in between, until nothing is lacking. */
    public void settle(Consumer<Search> searches) {
      searches.accept(search());
      for (CompletableFuture<Void> lacking;
          (lacking = takeAwaited()) != null;
          searches.accept(search())) {
        await(lacking);
      }
    }
  }

  /** Throws what a bad row threw. */
  public static void await(CompletableFuture<?> future) {
    try {
      future.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }
}
