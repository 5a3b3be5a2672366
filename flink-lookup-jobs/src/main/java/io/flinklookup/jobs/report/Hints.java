package io.flinklookup.jobs.report;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.resolver.Route;
import io.flinklookup.core.step.Tally;
import io.flinklookup.core.trace.NearMisses;
import io.flinklookup.jobs.plan.JobPlan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** What would mend the example misses of a step. */
final class Hints {
  private Hints() {}

  /** Near misses are known only of loaded tables, which the client holds. */
  static List<String> of(JobPlan plan, JobPlan.Step step, Tally tally) {
    List<Route> routes =
        step instanceof JobPlan.Lookup lookup ? List.of(lookup.route()) : List.of();
    Stream<String> tables =
        step instanceof JobPlan.Jq jq
            ? jq.tables().stream().map(table -> table.name())
            : routes.stream()
                .flatMap(route -> route.chains().stream())
                .map(chain -> chain.get(0).table());
    List<Key> missed = tally.examples(Outcome.NOT_FOUND);
    List<String> hints = new ArrayList<>();
    tables
        .distinct()
        .map(plan.tables()::get)
        .filter(Objects::nonNull)
        .map(lease -> NearMisses.in(lease.table(), missed))
        .forEach(
            found ->
                missed.forEach(
                    key ->
                        found
                            .getOrDefault(key, List.of())
                            .forEach(hint -> hints.add("for " + key + ", " + hint))));
    Arrays.stream(Outcome.values())
        .filter(outcome -> !tally.examples(outcome).isEmpty())
        .forEach(
            outcome ->
                NearMisses.inTime(outcome)
                    .ifPresent(
                        hint -> hints.add("for " + tally.examples(outcome).get(0) + ", " + hint)));
    return hints;
  }
}
