package io.flinklookup.jobs.report;

import static java.util.stream.Collectors.joining;

import io.flinklookup.core.key.Key;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.step.Count;
import io.flinklookup.core.step.OnError;
import io.flinklookup.core.step.Tally;
import io.flinklookup.jobs.definition.OutputDefinition;
import io.flinklookup.jobs.plan.JobPlan;
import io.flinklookup.jobs.run.Counts;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;

/** A run's counts, for a person to read. */
public final class Summary {
  private Summary() {}

  public static void print(JobPlan plan, Counts counts, Duration took, PrintWriter out) {
    out.printf(
        Locale.ROOT,
        "%s: read %s%s, wrote %s, dropped %s%s, rejected %s%s, in %.1f s%n",
        plan.job().name(),
        Wording.count(counts.get(Count.READ), "event"),
        counts.get(Count.ADDED) == 0 ? "" : ", added " + Wording.number(counts.get(Count.ADDED)),
        Wording.number(counts.get(Count.WRITTEN)),
        Wording.number(counts.get(Count.DROPPED)),
        plan.steps(JobPlan.Dedup.class).isEmpty()
            ? ""
            : ", removed " + Wording.count(counts.get(Count.DUPLICATES), "duplicate"),
        Wording.number(counts.get(Count.REJECTED)),
        counts.held() == 0 ? "" : ", holds " + Wording.number(counts.held()),
        took.toMillis() / 1000.0);
    long unreadable = counts.ofInput().get(Count.REJECTED);
    if (unreadable > 0) {
      out.printf("  input%n    %-10s %12s%n", "unreadable", Wording.number(unreadable));
    }
    for (JobPlan.Step step : plan.steps()) {
      out.println("  " + step.name());
      printOutcomes(
          counts.of(step.name()),
          step instanceof JobPlan.Lookup,
          !(step instanceof JobPlan.Dedup),
          out);
      StepCounts.of(step, counts)
          .forEach(
              (name, count) -> {
                if (count > 0) {
                  out.printf(
                      "    %s %" + (22 - name.length()) + "s%n", name, Wording.number(count));
                }
              });
      Hints.of(plan, step, counts.of(step.name()))
          .forEach(hint -> out.println("    hint: " + hint));
    }
    OutputDefinition output = plan.output();
    out.println(
        "results: "
            + (output.topic() == null ? shown(output.home().value()) : output.topic().value()));
    long logged =
        plan.job().onError() == OnError.LOG
            ? counts.get(Count.ERRORS) + counts.get(Count.UNREADABLE_ROWS)
            : 0;
    if (counts.get(Count.REJECTED)
            + counts.get(Count.UNREADABLE_ROWS)
            + counts.get(Count.REFUSED_FILES)
        > logged) {
      out.println("rejects: " + shown(plan.output().rejects().value()));
    }
    long audited =
        counts.get(Count.DUPLICATES)
            + counts.get(Count.STALE)
            + counts.get(Count.LATE_ROWS)
            + plan.steps(JobPlan.Lookup.class).stream()
                .mapToLong(step -> counts.of(step.name()).total(Outcome::isMiss))
                .sum();
    if (plan.output().audit() != null && audited > 0) {
      out.println("audit:   " + shown(plan.output().audit().value()));
    }
    Warnings.of(plan, counts).forEach(warning -> out.println("warning: " + warning));
  }

  private static void printOutcomes(
      Tally tally, boolean alwaysHits, boolean shares, PrintWriter out) {
    long lookups = tally.total(outcome -> true);
    for (Outcome outcome : Outcome.values()) {
      long count = tally.get(outcome);
      if (count > 0 || (alwaysHits && outcome == Outcome.HIT)) {
        String examples =
            tally.examples(outcome).stream()
                .filter(key -> !key.equals(Key.EMPTY))
                .map(Key::toString)
                .collect(joining(", "));
        out.printf(
            "    %-10s %12s %7s%s%n",
            outcome.label(),
            Wording.number(count),
            shares ? share(count, lookups) : "",
            examples.isEmpty() ? "" : "  e.g. " + examples);
      }
    }
  }

  /** Never rounds a few up from none, or nearly all up to all. */
  private static String share(long count, long total) {
    double percent = count == 0 ? 0 : 100.0 * count / total;
    if (percent > 0 && percent < 0.1) {
      return "<0.1%";
    }
    return String.format(Locale.ROOT, "%.1f%%", count < total ? Math.min(percent, 99.9) : percent);
  }

  /** A path below the working folder is shown from there. */
  public static String shown(String path) {
    String here = System.getProperty("user.dir") + "/";
    return (path.startsWith(here) ? path.substring(here.length()) : path).replaceFirst("^\\./", "");
  }
}
