package io.flinklookup.jobs.jobfile;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.catalog.Catalog;
import io.flinklookup.core.definition.Located;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.read.ReadOptions;
import io.flinklookup.core.schema.Schema;
import io.flinklookup.core.step.OnError;
import io.flinklookup.core.yaml.Place;
import io.flinklookup.core.yaml.Setting;
import io.flinklookup.jobs.definition.InputDefinition;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.definition.OutputDefinition;
import io.flinklookup.jobs.definition.SourceDefinition;
import io.flinklookup.jobs.definition.StepDefinition;
import io.flinklookup.jobs.definition.TableEntry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The job around steps that are being tried out. */
public final class DraftJob {
  private DraftJob() {}

  /** A job of these steps alone, over the tables and the input of another, if there is one. */
  public static JobDefinition of(
      @Nullable JobDefinition other, @Nullable Catalog catalog, Setting steps) {
    var place = new Place("the job", 0, 0);
    Map<String, Optional<TableEntry>> own = new LinkedHashMap<>();
    Stream.ofNullable(other)
        .flatMap(job -> job.tables().stream())
        .forEach(entry -> own.put(entry.table().name(), Optional.of(entry)));
    InputDefinition input =
        other != null
            ? requireNonNull(other.input())
            : new InputDefinition(
                new SourceDefinition.Files(new FileSet(".", "events.jsonl"), null),
                place,
                ReadOptions.DEFAULT,
                Schema.NONE,
                null,
                null,
                List.of());
    var known = new KnownTables(own, Optional.ofNullable(catalog), false);
    List<StepDefinition> read =
        StepList.read(
            steps.items(), new StepScope(known, input.time() != null, false, OnError.REJECT));
    var out = new Located<>("out", place);
    return new JobDefinition(
        "lookup",
        catalog,
        known.named(),
        input,
        read,
        new OutputDefinition(out, null, out, null, OutputDefinition.OutputFormat.JSONL, List.of()),
        OnError.REJECT,
        Map.of());
  }
}
