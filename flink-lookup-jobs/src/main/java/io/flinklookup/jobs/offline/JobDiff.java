package io.flinklookup.jobs.offline;

import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.catalog.CatalogTable;
import io.flinklookup.core.file.Position;
import io.flinklookup.core.json.FieldChange;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.read.LineNumbers;
import io.flinklookup.core.yaml.DefinitionException;
import io.flinklookup.core.yaml.Mistakes;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.definition.SourceDefinition;
import io.flinklookup.jobs.definition.TableEntry;
import io.flinklookup.jobs.plan.JobPlan;
import io.flinklookup.jobs.plan.Planner;
import io.flinklookup.jobs.plan.Start;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The events of a job that another version of a catalog's table would give another answer. */
public final class JobDiff {
  /** An event, and what a step would do otherwise. */
  public record Example(String source, String step, List<String> changes) {}

  /** What a step made of one event: the events that go on in its place, or else its end. */
  private record Fate(List<JsonValue> events, String end) {
    static final Fate DROPPED = new Fate(List.of(), "dropped");

    List<String> changesTo(Fate other) {
      if (events.size() != other.events.size() || !end.equals(other.end)) {
        return List.of(this + " -> " + other);
      }
      return IntStream.range(0, events.size())
          .boxed()
          .flatMap(i -> FieldChange.between(events.get(i), other.events.get(i)).stream())
          .map(FieldChange::toString)
          .toList();
    }

    @Override
    public String toString() {
      return events.isEmpty()
          ? end
          : events.size() == 1 ? "kept" : Wording.count(events.size(), "event");
    }
  }

  /** Pass null for {@code other} if the step does not read the table. */
  private record Stage(JobPlan.Step step, LocalStep own, @Nullable LocalStep other) {
    void close() {
      own.close();
      Optional.ofNullable(other).ifPresent(LocalStep::close);
    }
  }

  private final List<Stage> stages = new ArrayList<>();
  private final List<Example> examples = new ArrayList<>();
  private final LineNumbers lines = new LineNumbers(new FlinkStorage());
  private final int limit;
  private long events;
  private long differing;

  private JobDiff(int limit) {
    this.limit = limit;
  }

  /**
   * Runs the job's steps on all that its input now holds, with both versions. Dedup steps pass
   * every event.
   */
  public static JobDiff of(
      JobDefinition job, CatalogTable table, int from, int to, int limit, Consumer<String> warnings)
      throws InterruptedException {
    var diff = new JobDiff(limit);
    try (JobPlan older = plan(job, table, from);
        JobPlan newer = plan(job, table, to)) {
      for (int i = 0; i < older.steps().size(); i++) {
        JobPlan.Step step = older.steps().get(i);
        if (!(step instanceof JobPlan.Dedup)) {
          diff.stages.add(
              new Stage(
                  step,
                  LocalStep.of(older, step, warnings),
                  step.reads(table.name())
                      ? LocalStep.of(newer, newer.steps().get(i), warnings)
                      : null));
        }
      }
      while (!diff.stages.isEmpty() && diff.stages.get(diff.stages.size() - 1).other() == null) {
        diff.stages.remove(diff.stages.size() - 1).close();
      }
      CurrentEvents.read(older.input(), diff::compare);
    } finally {
      diff.stages.forEach(Stage::close);
    }
    return diff;
  }

  public long events() {
    return events;
  }

  public long differing() {
    return differing;
  }

  public List<Example> examples() {
    return examples;
  }

  private static JobPlan plan(JobDefinition job, CatalogTable table, int version) {
    TableEntry named =
        job.table(table.name())
            .filter(
                entry ->
                    entry.source() instanceof SourceDefinition.Resource resource
                        && resource.table() != null
                        && resource.table().index().equals(table.index()))
            .orElseThrow(
                () ->
                    new DefinitionException(
                        "no step of the job reads the catalog's table `" + table.name() + "`"));
    TableEntry pinned = TableEntry.pinned(table, version);
    return Planner.plan(
        OfflineJobs.quiet(
            job.with(
                job.tables().stream().map(entry -> entry.equals(named) ? pinned : entry).toList(),
                job.steps())),
        new Mistakes(),
        Start.OFFLINE);
  }

  private boolean compare(Block read) {
    events += read.size();
    NavigableMap<Position, Example> found = new TreeMap<>();
    Block block = read;
    for (Stage stage : stages) {
      LocalStep.Result result = stage.own().run(block);
      if (stage.other() != null) {
        Map<Position, Fate> before = fates(result, stage.step());
        Map<Position, Fate> after = fates(stage.other().run(block), stage.step());
        for (int i = 0; i < block.size(); i++) {
          Position event = block.position(i);
          List<String> changes =
              before
                  .getOrDefault(event, Fate.DROPPED)
                  .changesTo(after.getOrDefault(event, Fate.DROPPED));
          if (!changes.isEmpty()) {
            found.putIfAbsent(
                event, new Example(lines.describe(event), stage.step().name(), changes));
          }
        }
      }
      block = result.passed();
    }
    differing += found.size();
    found.values().stream().limit(limit - examples.size()).forEach(examples::add);
    return true;
  }

  private static Map<Position, Fate> fates(LocalStep.Result result, JobPlan.Step step) {
    Map<Position, Fate> fates = new HashMap<>();
    // An explanation names the version, and so always differs.
    FieldPath explain = step instanceof JobPlan.Lookup lookup ? lookup.fields().explain() : null;
    Block passed = explain == null ? result.passed() : result.passed().copy();
    for (int i = 0; i < passed.size(); i++) {
      if (explain != null) {
        explain.write(passed.tape(), passed.object(i), JsonValue.NULL);
      }
      fates
          .computeIfAbsent(passed.position(i), unused -> new Fate(new ArrayList<>(1), ""))
          .events()
          .add(passed.json(i));
    }
    result
        .rejected()
        .forEach(
            event ->
                fates.put(
                    event.position(), new Fate(List.of(), "rejected as " + event.why().reason())));
    return fates;
  }
}
