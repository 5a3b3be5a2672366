package io.flinklookup.jobs.plan;

import io.flinklookup.connector.table.TableCopies;
import org.jspecify.annotations.Nullable;

/**
 * How a run begins.
 *
 * @param resumed whether it carries on from a savepoint, so that what its live sources now hold is
 *     no reason to refuse it
 * @param reloadTables whether it then takes its loaded tables as their files now are
 * @param copies where it keeps its loaded tables; null if it takes no checkpoints
 */
public record Start(boolean resumed, boolean reloadTables, @Nullable TableCopies copies) {
  /** For a plan that is not run. */
  public static final Start CHECK = new Start(false, false, null);
}
