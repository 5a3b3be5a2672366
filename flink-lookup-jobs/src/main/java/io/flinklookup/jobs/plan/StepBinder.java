package io.flinklookup.jobs.plan;

import static java.util.Objects.requireNonNull;

import io.flinklookup.connector.jdbc.DatabaseContent;
import io.flinklookup.connector.table.PinnedTable;
import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.connector.table.TableCopies;
import io.flinklookup.core.dedup.BlockEvents;
import io.flinklookup.core.definition.Located;
import io.flinklookup.core.enrich.Enrichment;
import io.flinklookup.core.enrich.KeyFields;
import io.flinklookup.core.enrich.Taken;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.resolver.Route;
import io.flinklookup.core.row.RowView;
import io.flinklookup.jobs.definition.DedupDefinition;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.definition.JqDefinition;
import io.flinklookup.jobs.definition.LookupDefinition;
import io.flinklookup.jobs.definition.StepDefinition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Binds steps to their tables and to the input. It may write copies of tables, so the job must be
 * known to be right.
 */
final class StepBinder {
  private final JobDefinition job;
  private final TablePlan tables;
  private final InputPlan input;
  private final Start start;
  private final Map<String, PinnedTable> pinned = new HashMap<>();

  StepBinder(JobDefinition job, TablePlan tables, InputPlan input, Start start) {
    this.job = job;
    this.tables = tables;
    this.input = input;
    this.start = start;
  }

  JobPlan.Step bind(StepDefinition step) {
    if (step instanceof DedupDefinition dedup) {
      return new JobPlan.Dedup(
          dedup.rules(), new BlockEvents(Located.values(dedup.reads()), input.time()));
    }
    return step instanceof JqDefinition jq ? jq(jq) : lookup((LookupDefinition) step);
  }

  private JobPlan.Lookup lookup(LookupDefinition step) {
    Map<String, PinnedTable> loaded = new LinkedHashMap<>();
    Map<String, DatabaseContent> databases = new LinkedHashMap<>();
    JobPlan.Live following = null;
    List<List<Route.Stop>> chains = new ArrayList<>();
    List<FieldPath> asFound = new ArrayList<>();
    for (List<String> names : step.tables().value()) {
      List<Route.Stop> chain = new ArrayList<>();
      for (String name : names) {
        LivePlan followed = tables.live(name);
        DatabaseContent asked = tables.asked(name);
        List<FieldPath> kept;
        List<FieldPath> found;
        RowView<?> rows = job.table(name).orElseThrow().rows();
        if (asked != null) {
          kept = asked.columns();
          found = kept;
          databases.put(name, asked);
        } else if (followed == null) {
          SharedTables.Lease lease = requireNonNull(tables.leases().get(name));
          kept = lease.pinned().content().columns();
          found = lease.report().columns();
          loaded.put(name, pin(name));
        } else {
          kept = Located.values(tables.columnsOf(step, name)).stream().distinct().toList();
          found =
              kept.stream().map(column -> requireNonNull(followed.asFound().get(column))).toList();
          following = followed.bind(step.rules(), kept, input, tables.start(), start.offline());
          rows = following.rows();
        }
        boolean last = chain.size() == names.size() - 1;
        List<Integer> columns =
            last
                ? step.take().stream().map(take -> kept.indexOf(take.column().value())).toList()
                : List.of(kept.indexOf(tables.value(name)));
        if (last && asFound.isEmpty()) {
          columns.forEach(column -> asFound.add(found.get(column)));
        }
        chain.add(new Route.Stop(name, rows, columns));
      }
      chains.add(chain);
    }
    List<Taken> take =
        IntStream.range(0, asFound.size())
            .mapToObj(
                i ->
                    new Taken(
                        step.take().get(i).target(asFound.get(i)), step.take().get(i).fallback()))
            .toList();
    return new JobPlan.Lookup(
        step.rules(),
        new Route(chains),
        List.copyOf(loaded.values()),
        List.copyOf(databases.values()),
        following,
        new Enrichment(
            new KeyFields(Located.values(step.key())),
            input.timeOf(step),
            take,
            step.explain(),
            step.rules().options().bits()));
  }

  private JobPlan.Jq jq(JqDefinition step) {
    return new JobPlan.Jq(
        step.rules(),
        tables.leases().keySet().stream()
            .filter(name -> !step.columnsOf(name).isEmpty())
            .map(this::pin)
            .toList());
  }

  private PinnedTable pin(String name) {
    PinnedTable loaded = requireNonNull(tables.leases().get(name)).pinned();
    TableCopies copies = start.copies();
    return copies == null ? loaded : pinned.computeIfAbsent(name, unused -> copies.keep(loaded));
  }
}
