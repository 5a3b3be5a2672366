package io.flinklookup.jobs.offline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.block.Block;
import io.flinklookup.core.file.Position;
import io.flinklookup.core.json.FieldChange;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.read.LineNumbers;
import io.flinklookup.core.schema.Schema;
import io.flinklookup.core.step.Rejection;
import io.flinklookup.core.trace.Trace;
import io.flinklookup.core.yaml.Mistakes;
import io.flinklookup.jobs.definition.InputDefinition;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.plan.JobPlan;
import io.flinklookup.jobs.plan.Planner;
import io.flinklookup.jobs.plan.Start;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A few events, taken through a job's very steps with no cluster and no output. It keeps the job's
 * tables until it is closed.
 */
public final class Preview implements AutoCloseable {
  private static final int MOST_EVENTS = 100_000;

  private final JobPlan plan;
  private final NavigableMap<Position, Story> stories = new TreeMap<>();
  private final LineNumbers lines = new LineNumbers(new FlinkStorage());
  private boolean cutShort;

  private Preview(JobPlan plan) {
    this.plan = plan;
  }

  /** Takes the first events of the job's input. */
  public static Preview of(
      JobDefinition job, Mistakes mistakes, int limit, boolean trace, Consumer<String> warnings)
      throws InterruptedException {
    var preview = new Preview(Planner.plan(OfflineJobs.quiet(job), mistakes, Start.OFFLINE));
    try {
      preview.plan.warnings().forEach(warnings);
      Block events = preview.read(limit);
      for (JobPlan.Step step : preview.plan.steps()) {
        try (LocalStep local = LocalStep.of(preview.plan, step, warnings)) {
          events = preview.follow(step, events, local.run(events), trace);
        }
      }
      byEvent(events)
          .forEach(
              (position, results) ->
                  requireNonNull(preview.stories.get(position)).results().addAll(results));
      if (preview.cutShort
          && preview.plan.steps(JobPlan.Dedup.class).stream()
              .anyMatch(step -> step.rules().sorts())) {
        warnings.accept(
            "dedup saw only these events; in a run, an earlier one further down may make one of them a duplicate");
      }
      return preview;
    } catch (RuntimeException | InterruptedException e) {
      preview.close();
      throw e;
    }
  }

  /** Takes these events, which are JSON Lines, in place of the input's. */
  public static Preview ofGiven(
      JobDefinition job, Mistakes mistakes, String events, boolean trace, Consumer<String> warnings)
      throws IOException, InterruptedException {
    if (job.input() == null) {
      mistakes.requireNone();
    }
    Path file =
        Files.writeString(
            Files.createTempDirectory("flink-lookup-").resolve("events.jsonl"), events);
    try {
      return of(OfflineJobs.reading(job, file), mistakes, MOST_EVENTS, trace, warnings);
    } finally {
      Files.delete(file);
      Files.delete(requireNonNull(file.getParent()));
    }
  }

  /** The first events of the job's input as they are, before any types apply. */
  public static List<JsonValue> firstEvents(JobDefinition job, int limit)
      throws InterruptedException {
    InputDefinition input = requireNonNull(job.input());
    JobDefinition bare =
        job.with(List.of(), List.of())
            .with(
                new InputDefinition(
                    input.source(),
                    input.place(),
                    input.reading(),
                    Schema.NONE,
                    null,
                    null,
                    input.named()));
    try (Preview preview = of(bare, new Mistakes(), limit, false, warning -> {})) {
      return preview.stories().stream().flatMap(story -> story.results().stream()).toList();
    }
  }

  /** In the order of the input. */
  public List<Story> stories() {
    return List.copyOf(stories.values());
  }

  @Override
  public void close() {
    plan.close();
  }

  private Block read(int limit) throws InterruptedException {
    var events = new Block();
    CurrentEvents.read(
        plan.input(),
        block -> {
          NavigableMap<Position, Story> found = new TreeMap<>();
          block
              .unreadable()
              .forEach(
                  line ->
                      found.put(
                          line.position(),
                          new Story(
                              lines.describe(line.position()),
                              null,
                              List.of(
                                  new Story.Turn(
                                      "input",
                                      null,
                                      "rejected",
                                      line.cause(),
                                      List.of(),
                                      List.of())),
                              List.of())));
          byEvent(block.copy())
              .forEach(
                  (position, one) ->
                      found.put(
                          position,
                          new Story(
                              lines.describe(position),
                              one.get(0),
                              new ArrayList<>(),
                              new ArrayList<>())));
          found.forEach(
              (position, story) -> {
                cutShort |= stories.size() == limit;
                if (!cutShort) {
                  stories.put(position, story);
                  Optional.ofNullable(story.event())
                      .ifPresent(event -> events.add(event, position));
                }
              });
          return !cutShort;
        });
    return events;
  }

  private Block follow(JobPlan.Step step, Block events, LocalStep.Result result, boolean trace) {
    Map<Position, List<JsonValue>> after = byEvent(result.passed());
    Map<Position, Rejection> rejected = new HashMap<>();
    result.rejected().forEach(event -> rejected.put(event.position(), event.why()));
    Map<Position, List<LocalStep.Lookup>> lookups =
        IntStream.range(0, result.lookups().size())
            .boxed()
            .collect(
                groupingBy(
                    events::position,
                    Collectors.mapping(result.lookups()::get, Collectors.toList())));
    List<Trace> all = new ArrayList<>();
    byEvent(events)
        .forEach(
            (position, before) -> {
              List<JsonValue> left = after.getOrDefault(position, List.of());
              Rejection why = rejected.get(position);
              List<LocalStep.Lookup> own = lookups.getOrDefault(position, List.of());
              List<Trace> traces =
                  trace ? own.stream().map(lookup -> lookup.trace().get()).toList() : List.of();
              all.addAll(traces);
              requireNonNull(stories.get(position))
                  .turns()
                  .add(
                      new Story.Turn(
                          step.name(),
                          own.isEmpty() ? null : own.get(0).outcome(),
                          !left.isEmpty()
                              ? "passed"
                              : why == null
                                  ? "dropped"
                                  : why.reason().equals("duplicate") ? why.reason() : "rejected",
                          why != null
                              ? why.message()
                              : left.size() > 1
                                  ? Wording.count(left.size(), "event") + " go on"
                                  : null,
                          left.isEmpty() ? List.of() : FieldChange.all(before.get(0), left.get(0)),
                          traces));
            });
    Trace.addHints(all);
    return result.passed();
  }

  /** A transform can leave several records at one position. */
  private static Map<Position, List<JsonValue>> byEvent(Block events) {
    Map<Position, List<JsonValue>> records = new LinkedHashMap<>();
    for (int i = 0; i < events.size(); i++) {
      records.computeIfAbsent(events.position(i), unused -> new ArrayList<>(1)).add(events.json(i));
    }
    return records;
  }
}
