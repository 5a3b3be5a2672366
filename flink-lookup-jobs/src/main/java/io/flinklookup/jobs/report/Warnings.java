package io.flinklookup.jobs.report;

import io.flinklookup.core.enrich.EventTime;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.step.Count;
import io.flinklookup.core.step.Tally;
import io.flinklookup.jobs.plan.JobPlan;
import io.flinklookup.jobs.run.Counts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** What the counts of a run that succeeded should make a user look at. */
final class Warnings {
  private Warnings() {}

  static List<String> of(JobPlan plan, Counts counts) {
    List<String> warnings = new ArrayList<>();
    if (counts.get(Count.READ) == 0) {
      warnings.add("the input holds no events");
    }
    for (JobPlan.Dedup step : plan.steps(JobPlan.Dedup.class)) {
      long keyless = counts.get(Count.KEYLESS_DUPLICATES, step.name());
      if (keyless > 0) {
        warnings.add(
            "step `%s` removed %s in which %s is null or absent, since nulls equal each other"
                .formatted(step.name(), Wording.count(keyless, "event"), step.events().key()));
      }
    }
    for (JobPlan.Lookup step : plan.steps(JobPlan.Lookup.class)) {
      Tally tally = counts.of(step.name());
      if (tally.get(Count.FAILED_REFRESHES) > 0) {
        warnings.add(
            "in step `%s`, %s failed, and the old rows answered meanwhile"
                .formatted(
                    step.name(), Wording.count(tally.get(Count.FAILED_REFRESHES), "reload")));
      }
      Outcome commonest =
          Collections.max(List.of(Outcome.values()), Comparator.comparingLong(tally::get));
      if (tally.get(Outcome.HIT) == 0 && tally.get(commonest) > 0) {
        warnings.add(
            "every lookup of step `%s` missed; %s"
                .formatted(step.rules().step(), advice(commonest, step)));
      }
    }
    return warnings;
  }

  private static String advice(Outcome outcome, JobPlan.Lookup step) {

    return switch (outcome) {
      case NO_KEY, BAD_KEY -> "check that events hold a single value in " + step.fields().key();
      case NO_TIME ->
          "check that events have "
              + (step.fields().time() instanceof EventTime.InField time
                  ? "the field `" + time.field().field() + "`"
                  : "a timestamp");
      case BAD_TIME -> "the events' times cannot be read, so check their `format`";
      case NOT_YET ->
          "the events are older than the table's rows, so check the times on both sides, or set `full-history`";
      case TOO_OLD -> "the table's rows are older than `max-age` allows";
      case DELETED -> "the table's rows had ended, so check the times on both sides";
      case INCOMPLETE ->
          "the table was not known to be complete through the lookup times, so check its source, `delay` and `max-wait`";
      case SOURCE_ERROR -> "its database did not answer within `max-wait`; the rejects say why";
      case EXPIRED -> "the events are older than the table's `retention`";
      default ->
          "compare the example keys with the table's: letter case, spaces and leading zeros count";
    };
  }
}
