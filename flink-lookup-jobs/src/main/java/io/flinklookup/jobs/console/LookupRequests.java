package io.flinklookup.jobs.console;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.flinklookup.core.json.Json;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.yaml.Mistakes;
import io.flinklookup.core.yaml.YamlFile;
import io.flinklookup.core.yaml.YamlText;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.jobfile.DraftJob;
import io.flinklookup.jobs.offline.Preview;
import io.flinklookup.jobs.offline.TableChoice;
import io.flinklookup.jobs.report.PreviewReport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What the console asks while a lookup is built. */
record LookupRequests(Workbench bench) {
  private static final int SAMPLE_EVENTS = 50;

  Json.Content events(JsonNode unused) throws InterruptedException {
    JobDefinition job = bench.tables().job();
    List<JsonValue> events = job == null ? List.of() : Preview.firstEvents(job, SAMPLE_EVENTS);
    return json -> {
      json.writeStringField(
          "events", events.stream().map(event -> event + "\n").collect(joining()));
      json.writeBooleanField("timed", job != null && requireNonNull(job.input()).time() != null);
    };
  }

  /** The request holds only a lookup's settings, so it can name no file. */
  Json.Content preview(JsonNode body) throws IOException, InterruptedException {
    TableChoice tables = bench.tables();
    JsonNode lookup = body.required("lookup");
    var mistakes = new Mistakes();
    JobDefinition job =
        DraftJob.of(
            tables.job(),
            tables.catalog(),
            YamlFile.generated(
                "the lookup", YamlText.of(List.of(Map.of("lookup", lookup))), mistakes));
    mistakes.requireNone();
    List<String> warnings = new ArrayList<>();
    Preview preview =
        Preview.ofGiven(job, mistakes, body.required("events").asText(), true, warnings::add);
    bench.keep(preview);
    String file = JobText.of(bench.jobFile(), job, lookup);
    return json -> {
      json.writeStringField("job", file);
      Json.writeTexts("warnings", warnings, json);
      new PreviewReport(preview.stories(), List.of()).writeFields(json);
    };
  }
}
