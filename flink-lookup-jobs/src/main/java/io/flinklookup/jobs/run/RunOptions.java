package io.flinklookup.jobs.run;

import org.jspecify.annotations.Nullable;

/**
 * How one run is made.
 *
 * @param parallelism null to follow Flink's options, or else the processors and the size of the
 *     input
 * @param terminalColumns the width of the terminal for a progress bar; 0 for no bar
 */
public record RunOptions(@Nullable Integer parallelism, boolean overwrite, int terminalColumns) {}
