package io.flinklookup.jobs.plan;

import io.flinklookup.connector.jdbc.DatabaseContent;
import io.flinklookup.connector.live.LiveRules;
import io.flinklookup.connector.source.TableSource;
import io.flinklookup.connector.table.PinnedTable;
import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.core.dedup.BlockEvents;
import io.flinklookup.core.dedup.DedupRules;
import io.flinklookup.core.enrich.Enrichment;
import io.flinklookup.core.enrich.Taken;
import io.flinklookup.core.jq.JqRules;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.live.SourcedRows;
import io.flinklookup.core.resolver.Route;
import io.flinklookup.core.step.LookupRules;
import io.flinklookup.core.write.BlockEncoder;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.definition.OutputDefinition;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
    List<Step> steps,
    OutputDefinition output,
    BlockEncoder encoder,
    List<String> warnings)
    implements AutoCloseable {
  /** A step, bound to its tables and to the input. */
  public sealed interface Step {
    String name();

    default List<FieldPath> writes() {
      return List.of();
    }

    default boolean reads(String table) {
      return false;
    }
  }

  /** A lookup step. */
  public record Lookup(
      LookupRules rules,
      Route route,
      List<PinnedTable> loaded,
      List<DatabaseContent> asked,
      @Nullable Live live,
      Enrichment fields)
      implements Step {
    @Override
    public String name() {
      return rules.step();
    }

    @Override
    public List<FieldPath> writes() {
      return Stream.concat(
              fields.take().stream().map(Taken::target), Stream.ofNullable(fields.explain()))
          .toList();
    }

    @Override
    public boolean reads(String name) {
      return route.chains().stream()
          .flatMap(List::stream)
          .anyMatch(stop -> stop.table().equals(name));
    }
  }

  /** A dedup step. */
  public record Dedup(DedupRules rules, BlockEvents events) implements Step {
    @Override
    public String name() {
      return rules.step();
    }
  }

  /** A jq step, with the tables that it may read. */
  public record Jq(JqRules rules, List<PinnedTable> tables) implements Step {
    @Override
    public String name() {
      return rules.step();
    }

    @Override
    public List<FieldPath> writes() {
      return rules.fields();
    }

    @Override
    public boolean reads(String name) {
      return tables.stream().anyMatch(table -> table.name().equals(name));
    }
  }

  /**
   * A step's live table. It has a source of its own, so that a step that is added to a job reads
   * the table from its start.
   */
  public record Live(TableSource source, LiveRules rules, SourcedRows rows, boolean keyed) {}

  public <S extends Step> List<S> steps(Class<S> kind) {
    return steps.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  public List<Lookup> liveSteps() {
    return steps(Lookup.class).stream().filter(step -> step.live() != null).toList();
  }

  @Override
  public void close() {
    tables.values().forEach(SharedTables.Lease::close);
  }
}
