package io.flinklookup.jobs.plan;

import io.flinklookup.connector.kafka.Topic;
import io.flinklookup.connector.source.EventFiles;
import io.flinklookup.core.dedup.DedupRules;
import io.flinklookup.core.definition.Located;
import io.flinklookup.core.enrich.EventTime;
import io.flinklookup.core.enrich.Watermarks;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.problem.UnknownColumnsException;
import io.flinklookup.core.read.CsvHeader;
import io.flinklookup.core.read.Format;
import io.flinklookup.core.read.GrowingFile;
import io.flinklookup.core.read.ReadOptions;
import io.flinklookup.core.schema.Schema;
import io.flinklookup.core.yaml.Mistakes;
import io.flinklookup.jobs.definition.DedupDefinition;
import io.flinklookup.jobs.definition.InputDefinition;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.definition.LookupDefinition;
import io.flinklookup.jobs.definition.OutputDefinition;
import io.flinklookup.jobs.definition.SourceDefinition;
import io.flinklookup.jobs.definition.StepDefinition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The job's input, checked against its source.
 *
 * @param files for a topic, none, with the schema of its records
 * @param watermarks null if nothing needs them
 * @param header the columns of its CSV files, where the output's columns follow from them
 */
public record InputPlan(
    EventFiles files,
    @Nullable Topic topic,
    @Nullable EventTime time,
    @Nullable Watermarks watermarks,
    List<String> header) {
  static Optional<InputPlan> of(JobDefinition job, InputDefinition input, FileCheck check) {
    List<Located<FieldPath>> named = fieldsNeeded(job, input, check.start().offline());
    Schema schema = input.schema();
    for (LookupDefinition step : job.steps(LookupDefinition.class)) {
      schema = step.time() == null ? schema : schema.withFormatOf(step.time().value());
    }
    EventTime time = input.time();
    if (time instanceof EventTime.InField stated) {
      schema = schema.withFormatOf(stated.field());
      time = new EventTime.InField(schema.afterTyping(stated.field()));
    }
    boolean needed =
        job.anyLiveTable(live -> live.retention() != null)
            || job.steps(DedupDefinition.class).stream()
                .anyMatch(step -> step.rules().clock() == DedupRules.Clock.EVENT);
    Watermarks watermarks =
        needed && time != null && input.source().isLive()
            ? new Watermarks(time, Objects.requireNonNullElse(input.delay(), Duration.ZERO))
            : null;
    if (input.source().isLive()
        && time == null
        && job.anyLiveTable(live -> live.retention() != null)) {
      check
          .mistakes()
          .add(
              input.place(),
              "a table's `retention` is measured from the events' time, so `input` needs `time`");
    }
    if (watermarks != null
        && time instanceof EventTime.InField stated
        && job.steps().stream()
            .flatMap(step -> step.writes().stream())
            .anyMatch(field -> field.covers(stated.field().field()))) {
      check
          .mistakes()
          .add(
              input.place(),
              "event time advances by `"
                  + stated.field().field()
                  + "` as it is read, so no step may write that field");
    }
    ReadOptions reading = input.reading().naming(schema.cellsOf(Located.values(named)));
    Topic topic = null;
    EventFiles.Watch watch = null;
    Optional<List<DataFile>> listed = Optional.of(List.of());
    if (input.source() instanceof SourceDefinition.Files source) {
      listed = check.list(source, reading, input.place());
      watch =
          source.watch() == null
              ? null
              : new EventFiles.Watch(source.files(), source.watch(), watermarks);
    } else if (input.source() instanceof SourceDefinition.Kafka source) {
      topic = source.topic();
      check.reach(topic, input.place());
    }
    var files = new EventFiles(check.storage(), listed.orElse(List.of()), reading, schema, watch);
    try {
      List<String> header =
          header(
              files,
              input.source().isLive() || job.steps().stream().anyMatch(StepDefinition::reshapes),
              check.start().offline() ? null : job.output(),
              check.mistakes());
      return listed.isEmpty()
          ? Optional.empty()
          : Optional.of(new InputPlan(files, topic, time, watermarks, header));
    } catch (UnknownColumnsException e) {
      check.blame(e, named);
      return Optional.empty();
    }
  }

  /** Whether it never ends. */
  public boolean isLive() {
    return topic != null || files.watch() != null;
  }

  /** How the step reads an event's time, if the job gives one. */
  @Nullable EventTime timeOf(LookupDefinition step) {
    return step.time() == null
        ? time
        : new EventTime.InField(files.schema().afterTyping(step.time().value()));
  }

  /** The fields that the job names and that no earlier step writes. */
  private static List<Located<FieldPath>> fieldsNeeded(
      JobDefinition job, InputDefinition input, boolean offline) {
    List<Located<FieldPath>> needed = new ArrayList<>(input.named());
    List<FieldPath> written = new ArrayList<>();
    Predicate<Located<FieldPath>> fromInput =
        field ->
            written.stream().noneMatch(w -> w.covers(field.value()) || field.value().covers(w));
    for (StepDefinition step : job.steps()) {
      if (step.reshapes()) {
        return needed;
      }
      step.reads().stream().filter(fromInput).forEach(needed::add);
      written.addAll(step.writes());
    }
    if (job.output() != null && !offline) {
      job.output().columns().stream().filter(fromInput).forEach(needed::add);
    }
    return needed;
  }

  /** Reads every CSV header now, so that a wrong one stops the job before it starts. */
  private static List<String> header(
      EventFiles input,
      boolean fieldsUnknown,
      @Nullable OutputDefinition output,
      Mistakes mistakes) {
    boolean followed =
        output != null
            && output.format() == OutputDefinition.OutputFormat.CSV
            && output.columns().isEmpty();
    if (output != null && followed && fieldsUnknown) {
      mistakes.add(
          output.home().place(),
          "CSV output needs `columns`, because a `transform`, or input that is still to come, may bring other fields");
      return List.of();
    }
    Set<String> columns = new LinkedHashSet<>();
    for (DataFile file : input.files()) {
      if (new GrowingFile(input.storage(), file, input.reading()).isOf(Format.CSV)) {
        columns.addAll(CsvHeader.find(input.storage(), file, input.reading()).columns());
      } else if (output != null && followed) {
        mistakes.add(
            output.home().place(),
            "CSV output needs `columns`, because the input is not CSV and has no header to follow");
      }
    }
    return List.copyOf(columns);
  }
}
