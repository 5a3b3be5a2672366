package io.flinklookup.jobs.plan;

import io.flinklookup.connector.source.EventFiles;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.problem.UnknownColumnsException;
import io.flinklookup.core.read.CsvHeader;
import io.flinklookup.core.read.Format;
import io.flinklookup.core.read.ReadOptions;
import io.flinklookup.core.schema.Schema;
import io.flinklookup.core.time.TimeField;
import io.flinklookup.jobs.definition.InputDefinition;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.definition.Located;
import io.flinklookup.jobs.definition.LookupDefinition;
import io.flinklookup.jobs.definition.OutputDefinition;
import io.flinklookup.jobs.yaml.Mistakes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The job's input, checked against its files.
 *
 * @param header the columns of its CSV files, where the output's columns follow from them
 */
record InputPlan(EventFiles files, @Nullable TimeField time, List<String> header) {

  static Optional<InputPlan> of(JobDefinition job, InputDefinition input, FileCheck check) {
    List<Located<FieldPath>> named = fieldsNeeded(job, input);
    Schema schema = input.schema();
    for (LookupDefinition step : job.steps()) {
      schema = step.time() == null ? schema : schema.withFormatOf(step.time().value());
    }
    Schema typed = schema.withFormatOf(input.time());
    ReadOptions reading = input.reading().naming(typed.cellsOf(Located.values(named)));
    try {
      return check
          .list(input.files(), reading, input.place())
          .map(files -> new EventFiles(check.storage(), files, reading, typed))
          .map(
              files ->
                  new InputPlan(
                      files, input.time(), header(files, job.output(), check.mistakes())));
    } catch (UnknownColumnsException e) {
      check.blame(e, named);
      return Optional.empty();
    }
  }

  /** How the step reads an event's time, if the job gives one. */
  @Nullable TimeField timeOf(LookupDefinition step) {
    TimeField field = step.time() == null ? time : step.time().value();
    return field == null ? null : files.schema().afterTyping(field);
  }

  /** The fields that the job names and that no earlier step writes. */
  private static List<Located<FieldPath>> fieldsNeeded(JobDefinition job, InputDefinition input) {
    List<Located<FieldPath>> needed = new ArrayList<>(input.named());
    List<FieldPath> written = new ArrayList<>();
    Predicate<Located<FieldPath>> fromInput =
        field ->
            written.stream().noneMatch(w -> w.covers(field.value()) || field.value().covers(w));
    for (LookupDefinition step : job.steps()) {
      step.reads().stream().filter(fromInput).forEach(needed::add);
      written.addAll(step.writes());
    }
    if (job.output() != null) {
      job.output().columns().stream().filter(fromInput).forEach(needed::add);
    }
    return needed;
  }

  /** Reads every CSV header now, so that a wrong one stops the job before it starts. */
  private static List<String> header(
      EventFiles input, @Nullable OutputDefinition output, Mistakes mistakes) {
    boolean followed =
        output != null
            && output.format() == OutputDefinition.OutputFormat.CSV
            && output.columns().isEmpty();
    Set<String> columns = new LinkedHashSet<>();
    for (DataFile file : input.files()) {
      if (input.reading().formatOf(file) == Format.CSV) {
        columns.addAll(CsvHeader.find(input.storage(), file, input.reading()).columns());
      } else if (output != null && followed) {
        mistakes.add(
            output.results().place(),
            "CSV output needs `columns`, because the input is not CSV and has no header to follow");
      }
    }
    return List.copyOf(columns);
  }
}
