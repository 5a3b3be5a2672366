package io.flinklookup.jobs.plan;

import io.flinklookup.connector.source.EventFiles;
import io.flinklookup.connector.table.PinnedTable;
import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.core.enrich.Enrichment;
import io.flinklookup.core.step.LookupRules;
import io.flinklookup.core.write.BlockEncoder;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.definition.OutputDefinition;
import java.util.List;
import java.util.Map;

/**
 * A job that is known to be right, with its tables in memory until it is closed.
 *
 * @param warnings what the user should know, though it stops nothing
 */
public record JobPlan(
    JobDefinition job,
    Map<String, SharedTables.Lease> tables,
    EventFiles input,
    List<Lookup> steps,
    OutputDefinition output,
    BlockEncoder encoder,
    List<String> warnings)
    implements AutoCloseable {

  /** A lookup step, bound to its table. */
  public record Lookup(LookupRules rules, PinnedTable table, Enrichment fields) {}

  @Override
  public void close() {
    tables.values().forEach(SharedTables.Lease::close);
  }
}
