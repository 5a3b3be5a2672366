package io.flinklookup.jobs.plan;

import io.flinklookup.connector.table.TableCopies;
import org.jspecify.annotations.Nullable;

/**
 * How a run begins.
 *
 * @param resumed whether it carries on from a savepoint, so that what its live sources now hold is
 *     no reason to refuse it
 * @param reloadTables whether it then takes its loaded tables as they now are
 * @param copies where it keeps its loaded tables; null if it takes no checkpoints
 * @param offline whether its steps run in this process, on what its sources now hold, and write
 *     nothing
 */
public record Start(
    boolean resumed, boolean reloadTables, @Nullable TableCopies copies, boolean offline) {
  /** For a plan that is not run. */
  public static final Start CHECK = new Start(false, false, null, false);

  public static final Start OFFLINE = new Start(false, false, null, true);
}
