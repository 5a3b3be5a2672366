package io.flinklookup.jobs.report;

import io.flinklookup.core.definition.LiveDefinition;
import io.flinklookup.core.enrich.EventTime;
import io.flinklookup.core.resolver.LookupTime;
import io.flinklookup.jobs.definition.SourceDefinition;
import io.flinklookup.jobs.definition.TableEntry;
import io.flinklookup.jobs.plan.JobPlan;
import java.util.ArrayList;
import java.util.List;

/** The choices in a job that can make its answers differ from those of a replay. */
public final class Caveats {
  private Caveats() {}

  public static List<String> of(JobPlan plan) {
    List<String> caveats = new ArrayList<>();
    if (plan.input().time() == EventTime.Stamp.PROCESSING) {
      caveats.add("events take their time from the clock");
    } else if (plan.input().time() == EventTime.Stamp.RECEIVED && plan.input().topic() == null) {
      caveats.add("events take their time from their files' modification times");
    }
    for (TableEntry entry : plan.job().tables()) {
      LiveDefinition live = entry.live();
      String table = "table `" + entry.table().name() + "`: ";
      if (entry.source() instanceof SourceDefinition.Jdbc) {
        caveats.add(table + "a database answers with the rows that it holds when it is read");
      }
      if (live != null) {
        caveats.add(
            table
                + (live.delay() == null && entry.source() instanceof SourceDefinition.Files
                    ? "a snapshot takes effect when it is first seen"
                    : "a row that comes later than `delay` is reported, and earlier answers stand"));
        caveats.add(
            table
                + "an event that outwaits `max-wait` "
                + (live.stale() ? "gets a stale answer" : "is rejected"));
      }
    }
    plan.liveSteps().stream()
        .filter(step -> step.rules().options().time() instanceof LookupTime.Newest)
        .forEach(
            step ->
                caveats.add(
                    "step `"
                        + step.rules().step()
                        + "`: `full-history` reads a live table as of the job's first start"));
    plan.steps(JobPlan.Dedup.class).stream()
        .filter(step -> !step.rules().sorts() || plan.input().isLive())
        .forEach(
            step ->
                caveats.add(
                    "step `"
                        + step.name()
                        + "`: "
                        + (step.rules().sorts()
                            ? "an event that comes later than the input's `delay` is rejected"
                            : "events are judged in the order of their arrival")));
    return caveats;
  }
}
