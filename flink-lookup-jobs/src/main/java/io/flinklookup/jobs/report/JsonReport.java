package io.flinklookup.jobs.report;

import com.fasterxml.jackson.core.JsonGenerator;
import io.flinklookup.connector.table.CatalogContent;
import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.core.json.Json;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.key.KeyJson;
import io.flinklookup.core.loaded.LoadReport;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.step.Count;
import io.flinklookup.core.step.Tally;
import io.flinklookup.jobs.plan.JobPlan;
import io.flinklookup.jobs.run.Counts;
import io.flinklookup.jobs.run.RunResult;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a run or a validation found, for a program to read. */
public final class JsonReport {
  private JsonReport() {}

  public static String ofRun(JobPlan plan, RunResult result, Duration took) {
    Counts counts = result.counts();
    return Json.prettyObject(
        json -> {
          json.writeStringField("name", plan.job().name());
          json.writeNumberField("read", counts.get(Count.READ));
          json.writeNumberField("added", counts.get(Count.ADDED));
          json.writeNumberField("written", counts.get(Count.WRITTEN));
          json.writeNumberField("dropped", counts.get(Count.DROPPED));
          json.writeNumberField("duplicates", counts.get(Count.DUPLICATES));
          json.writeNumberField("rejected", counts.get(Count.REJECTED));
          if (result.savepoint() != null) {
            json.writeNumberField("held", counts.held());
            json.writeStringField("savepoint", result.savepoint());
          }
          json.writeNumberField("seconds", took.toMillis() / 1000.0);
          json.writeArrayFieldStart("steps");
          for (JobPlan.Step step : plan.steps()) {
            writeStep(step, counts, json);
          }
          json.writeEndArray();
          writeTables(plan, json);
          Json.writeTexts(
              "warnings",
              Stream.concat(plan.warnings().stream(), Warnings.of(plan, counts).stream()).toList(),
              json);
        });
  }

  public static String ofValid(JobPlan plan) {
    return Json.prettyObject(
        json -> {
          json.writeBooleanField("valid", true);
          writeTables(plan, json);
          Json.writeTexts("warnings", plan.warnings(), json);
          Json.writeTexts("may-differ-on-replay", Caveats.of(plan), json);
        });
  }

  public static String ofInvalid(List<String> errors) {
    return Json.prettyObject(
        json -> {
          json.writeBooleanField("valid", false);
          Json.writeTexts("errors", errors, json);
        });
  }

  private static void writeStep(JobPlan.Step step, Counts counts, JsonGenerator json)
      throws IOException {
    Tally tally = counts.of(step.name());
    json.writeStartObject();
    json.writeStringField("name", step.name());
    if (step instanceof JobPlan.Lookup lookup) {
      json.writeStringField("table", lookup.rules().table());
    }
    json.writeNumberField("hits", tally.get(Outcome.HIT));
    // To a dedup step, an event with no time is an error too.
    Predicate<Outcome> miss = outcome -> outcome.isMiss() && !(step instanceof JobPlan.Dedup);
    writeOutcomes("misses", miss, tally, json);
    writeOutcomes("errors", miss.negate().and(outcome -> outcome != Outcome.HIT), tally, json);
    for (Map.Entry<String, Long> count : StepCounts.of(step, counts).entrySet()) {
      json.writeNumberField(count.getKey(), count.getValue());
    }
    json.writeObjectFieldStart("examples");
    for (Outcome outcome : Outcome.values()) {
      if (!tally.examples(outcome).isEmpty()) {
        json.writeArrayFieldStart(outcome.label());
        for (Key key : tally.examples(outcome)) {
          KeyJson.write(key, json);
        }
        json.writeEndArray();
      }
    }
    json.writeEndObject();
    json.writeEndObject();
  }

  private static void writeOutcomes(
      String name, Predicate<Outcome> which, Tally tally, JsonGenerator json) throws IOException {
    json.writeObjectFieldStart(name);
    for (Outcome outcome : Outcome.values()) {
      if (which.test(outcome) && tally.get(outcome) > 0) {
        json.writeNumberField(outcome.label(), tally.get(outcome));
      }
    }
    json.writeEndObject();
  }

  private static void writeTables(JobPlan plan, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("tables");
    for (Map.Entry<String, SharedTables.Lease> table : plan.tables().entrySet()) {
      LoadReport report = table.getValue().report();
      json.writeStartObject();
      json.writeStringField("name", table.getKey());
      if (table.getValue().pinned().content() instanceof CatalogContent stored) {
        json.writeStringField("resource", stored.table().binding().resource());
        json.writeNumberField("version", stored.table().binding().version());
      }
      json.writeNumberField("rows", report.rows());
      json.writeNumberField("keys", report.keys());
      json.writeNumberField("duplicates", report.duplicates());
      json.writeNumberField("bytes", table.getValue().table().bytes());
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
