package io.flinklookup.jobs.plan;

import static java.util.Objects.requireNonNull;

import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.core.definition.Located;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.write.BlockEncoder;
import io.flinklookup.core.write.CsvEncoder;
import io.flinklookup.core.write.JsonLinesEncoder;
import io.flinklookup.core.yaml.Mistakes;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.definition.OutputDefinition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes the plan of a job. */
public final class Planner {
  private Planner() {}

  /**
   * Checks the job against its files, and loads its tables.
   *
   * @param mistakes those found in the job file so far
   * @throws io.flinklookup.core.yaml.DefinitionException with all mistakes, if there are any
   * @throws InputException if a table or a header cannot be read
   */
  public static JobPlan plan(JobDefinition job, Mistakes mistakes, Start start) {
    var check =
        new FileCheck(
            new FlinkStorage(),
            mistakes,
            start,
            new ArrayList<>(),
            new ArrayList<>(),
            new HashSet<>());
    Optional<InputPlan> input =
        Optional.ofNullable(job.input()).flatMap(found -> InputPlan.of(job, found, check));
    var tables = new TablePlan(job, check);
    if (!start.offline()) {
      Overlaps.check(job, check);
      Optional.ofNullable(job.output())
          .map(OutputDefinition::topic)
          .ifPresent(topic -> check.reach(topic.value(), topic.place()));
    }
    try {
      tables.load();
      mistakes.requireNone();
      InputPlan events = input.orElseThrow();
      List<JobPlan.Step> steps =
          job.steps().stream().map(new StepBinder(job, tables, events, start)::bind).toList();
      OutputDefinition output = requireNonNull(job.output());
      return new JobPlan(
          job,
          tables.start(),
          tables.leases(),
          events,
          steps,
          output,
          encoder(output, events, steps),
          check.warnings());
    } catch (RuntimeException e) {
      tables.leases().values().forEach(SharedTables.Lease::close);
      if (e instanceof InputException) {
        // A mistake in the job file may well be why the data does not read.
        mistakes.requireNone();
      }
      throw e;
    }
  }

  private static BlockEncoder encoder(
      OutputDefinition output, InputPlan input, List<JobPlan.Step> steps) {
    if (output.format() == OutputDefinition.OutputFormat.JSONL) {
      return new JsonLinesEncoder();
    }
    if (!output.columns().isEmpty()) {
      return new CsvEncoder(Located.values(output.columns()));
    }
    Map<String, FieldPath> columns = new LinkedHashMap<>();
    input.header().forEach(name -> columns.put(name, FieldPath.literal(name)));
    for (JobPlan.Step step : steps) {
      step.writes().forEach(field -> columns.putIfAbsent(field.toString(), field));
    }
    return new CsvEncoder(List.copyOf(columns.values()));
  }
}
