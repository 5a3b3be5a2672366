package io.flinklookup.jobs.offline;

import io.flinklookup.core.jq.JqRules;
import io.flinklookup.core.step.LookupRules;
import io.flinklookup.core.step.OnError;
import io.flinklookup.core.step.OnMiss;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.definition.JqDefinition;
import io.flinklookup.jobs.definition.LookupDefinition;
import io.flinklookup.jobs.definition.StepDefinition;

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
