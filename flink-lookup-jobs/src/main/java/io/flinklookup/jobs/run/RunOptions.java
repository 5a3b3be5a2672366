package io.flinklookup.jobs.run;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How one run is made.
 *
 * @param parallelism null to follow Flink's options, or else the processors and the size of the
 *     input
 * @param savepoint the savepoint or checkpoint to carry on from; null to start afresh
 * @param terminalColumns the width of the terminal for a progress line; 0 for none
 * @param stopRequests asked by a continuous run for what completes when it is to stop
 */
public record RunOptions(
    @Nullable Integer parallelism,
    boolean overwrite,
    @Nullable String savepoint,
    boolean reloadTables,
    int terminalColumns,
    Supplier<CompletableFuture<Void>> stopRequests) {}
