package io.flinklookup.jobs.report;

import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.step.Count;
import io.flinklookup.jobs.plan.JobPlan;
import io.flinklookup.jobs.run.Counts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a step counts besides outcomes, under the names that reports use. */
final class StepCounts {
  private static final List<Count> OF_LIVE_TABLES =
      List.of(
          Count.STALE,
          Count.LATE_ROWS,
          Count.DUPLICATE_ROWS,
          Count.UNREADABLE_ROWS,
          Count.REFUSED_FILES);

  private StepCounts() {}

  static Map<String, Long> of(JobPlan.Step step, Counts counts) {
    List<Count> kinds;
    if (step instanceof JobPlan.Lookup lookup) {
      kinds =
          lookup.live() != null
              ? OF_LIVE_TABLES
              : lookup.asked().isEmpty() ? List.of() : List.of(Count.STALE, Count.FAILED_REFRESHES);
    } else if (step instanceof JobPlan.Dedup) {
      kinds = List.of(Count.PASSED, Count.DUPLICATES, Count.REJECTED);
    } else {
      kinds = List.of(Count.PASSED, Count.ADDED, Count.DROPPED, Count.REJECTED);
    }
    Map<String, Long> named = new LinkedHashMap<>();
    kinds.forEach(count -> named.put(Wording.label(count), counts.get(count, step.name())));
    return named;
  }
}
