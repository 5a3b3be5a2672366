package io.flinklookup.jobs.offline;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.jq.JqRules;
import io.flinklookup.core.read.ReadOptions;
import io.flinklookup.core.step.LookupRules;
import io.flinklookup.core.step.OnError;
import io.flinklookup.core.step.OnMiss;
import io.flinklookup.jobs.definition.InputDefinition;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.definition.JqDefinition;
import io.flinklookup.jobs.definition.LookupDefinition;
import io.flinklookup.jobs.definition.SourceDefinition;
import io.flinklookup.jobs.definition.StepDefinition;
import java.nio.file.Path;

/** Makes a job fit to be watched at work. */
final class OfflineJobs {
  private OfflineJobs() {}

  /**
   * The same job, but it rejects where it would fail or log, so that every event's end can be
   * shown.
   */
  static JobDefinition quiet(JobDefinition job) {
    return job.with(job.tables(), job.steps().stream().map(OfflineJobs::quiet).toList());
  }

  /** The same job on the events in this JSON Lines file. */
  static JobDefinition reading(JobDefinition job, Path file) {
    InputDefinition input = requireNonNull(job.input());
    var files =
        new SourceDefinition.Files(
            new FileSet(String.valueOf(file.getParent()), String.valueOf(file.getFileName())),
            null);
    return job.with(
        new InputDefinition(
            files,
            input.place(),
            ReadOptions.DEFAULT,
            input.schema(),
            input.time(),
            null,
            input.named()));
  }

  private static StepDefinition quiet(StepDefinition step) {
    if (step instanceof LookupDefinition lookup) {
      LookupRules rules = lookup.rules();
      return lookup.with(
          new LookupRules(
              rules.step(),
              rules.table(),
              rules.options(),
              rules.onMiss() == OnMiss.FAIL ? OnMiss.REJECT : rules.onMiss(),
              OnError.REJECT,
              false));
    }
    if (step instanceof JqDefinition jq) {
      JqRules rules = jq.rules();
      return new JqDefinition(
          new JqRules(rules.step(), rules.kind(), rules.programs(), rules.fields(), OnError.REJECT),
          jq.lookups());
    }
    return step;
  }
}
