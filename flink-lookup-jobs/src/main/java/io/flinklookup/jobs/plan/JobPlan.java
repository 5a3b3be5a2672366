package io.flinklookup.jobs.plan;

import io.flinklookup.connector.live.LiveRules;
import io.flinklookup.connector.source.TableSource;
import io.flinklookup.connector.table.PinnedTable;
import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.core.enrich.Enrichment;
import io.flinklookup.core.live.SourcedRows;
import io.flinklookup.core.step.LookupRules;
import io.flinklookup.core.write.BlockEncoder;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.definition.OutputDefinition;
import java.util.List;
import java.util.Map;

/**
 * A job that is known to be right, with its loaded tables in memory until it is closed.
 *
 * @param start when it was made
 * @param warnings what the user should know, though it stops nothing
 */
public record JobPlan(
    JobDefinition job,
    long start,
    Map<String, SharedTables.Lease> tables,
    InputPlan input,
    List<Lookup> steps,
    OutputDefinition output,
    BlockEncoder encoder,
    List<String> warnings)
    implements AutoCloseable {
  /** A lookup step, bound to its table. */
  public record Lookup(LookupRules rules, Binding table, Enrichment fields) {}

  /** How a step gets its table. */
  public sealed interface Binding {}

  /** From files, whole, before the first event. */
  public record Loaded(PinnedTable table) implements Binding {}

  /**
   * From a source of its own, so that a step that is added to a job reads the table from its start.
   */
  public record Live(TableSource source, LiveRules rules, SourcedRows rows, boolean keyed)
      implements Binding {}

  public List<Lookup> liveSteps() {
    return steps.stream().filter(step -> step.table() instanceof Live).toList();
  }

  @Override
  public void close() {
    tables.values().forEach(SharedTables.Lease::close);
  }
}
