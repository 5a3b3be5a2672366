package io.flinklookup.jobs.console;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import io.flinklookup.core.catalog.Resources;
import io.flinklookup.core.definition.Values;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.json.Json;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.match.Match;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.resolver.Changes;
import io.flinklookup.core.resolver.LookupOptions;
import io.flinklookup.core.schema.FoundColumn;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import io.flinklookup.core.trace.Trace;
import io.flinklookup.jobs.definition.SourceDefinition;
import io.flinklookup.jobs.definition.StepDefinition;
import io.flinklookup.jobs.definition.TableEntry;
import io.flinklookup.jobs.offline.Answer;
import io.flinklookup.jobs.offline.OpenTables;
import io.flinklookup.jobs.offline.TableChoice;
import io.flinklookup.jobs.offline.TypedKey;
import io.flinklookup.jobs.plan.TableColumns;
import io.flinklookup.jobs.report.CatalogReport;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** What the console asks about tables. */
record TableRequests(Workbench bench) {
  /** So many changes on either side of the lookup time are drawn. */
  private static final int CHANGES_SHOWN = 60;

  Json.Content state(JsonNode unused) {
    TableChoice tables = bench.tables();
    Resources resources = tables.catalog() == null ? null : tables.catalog().resources();
    return json -> {
      json.writeStringField("job", Objects.toString(bench.jobFile(), null));
      json.writeStringField("catalog", bench.catalogFolder());
      json.writeNumberField("upload-limit", CatalogRequests.MOST_UPLOAD_BYTES);
      Json.writeTexts("tables", tables.names(), json);
      CatalogReport.writeVersions(
          "versions",
          resources == null
              ? List.of()
              : resources.names().stream().flatMap(name -> resources.all(name).stream()).toList(),
          json);
    };
  }

  Json.Content describe(JsonNode body) {
    TableEntry entry = bench.tables().table(body.required("table").asText());
    TableDefinition table = entry.table();
    List<FoundColumn> columns = TableColumns.of(entry);
    List<List<String>> facts =
        entry.source() instanceof SourceDefinition.Resource resource && resource.table() != null
            ? CatalogReport.describe(resource.table())
            : List.of(
                List.of("source", entry.source().label() + (entry.live() == null ? "" : ", live")),
                List.of("key", table.key().isEmpty() ? "none" : StepDefinition.listed(table.key())),
                List.of("history", Wording.label(table.validity().history())));
    return json -> {
      Json.writeTexts(
          "key",
          table.matching().isExact()
              ? table.key().stream().map(FieldPath::toString).toList()
              : List.of(table.matching().match() == Match.CIDR ? "address" : "key"),
          json);
      json.writeBooleanField("timed", table.validity().history() != History.STATIC);
      Json.writeTexts(
          "own",
          Stream.concat(table.key().stream(), table.validity().fields().stream())
              .map(FieldPath::toString)
              .toList(),
          json);
      CatalogRequests.writeColumns(columns, json);
      json.writeObjectFieldStart("facts");
      for (List<String> fact : facts) {
        json.writeStringField(fact.get(0), fact.get(1));
      }
      json.writeEndObject();
    };
  }

  Json.Content get(JsonNode body) {
    String name = body.required("table").asText();
    String at = body.path("at").asText("").strip();
    var tables = new OpenTables(bench.tables()::table, true, warning -> {});
    try {
      Key key =
          TypedKey.of(
              tables.entry(name).table(),
              body.required("key").valueStream().map(JsonNode::asText).toList(),
              false);
      Answer answer =
          Answer.of(
              tables,
              tables.route(List.of(List.of(name))),
              key,
              at.isEmpty() ? Times.NONE : Values.instant(at),
              LookupOptions.DEFAULT);
      Trace trace = answer.trace(tables);
      return json -> {
        answer.writeFields(json);
        json.writeFieldName("trace");
        trace.write(json);
        writeHistory(trace.hops().get(0), json);
      };
    } finally {
      bench.keep(tables);
    }
  }

  private static void writeHistory(Trace.Hop hop, JsonGenerator json) throws IOException {
    List<? extends Changes.Change<?>> changes =
        hop.stored() == null || hop.table().history() == History.STATIC
            ? List.of()
            : Changes.of(hop.table(), hop.stored());
    int now =
        (int) changes.stream().filter(change -> change.time() <= hop.answer().lookupTime()).count();
    json.writeNumberField("changes", changes.size());
    json.writeArrayFieldStart("history");
    for (int i = Math.max(0, now - CHANGES_SHOWN);
        i < Math.min(changes.size(), now + CHANGES_SHOWN);
        i++) {
      Version<?> version = changes.get(i).after();
      json.writeStartObject();
      json.writeStringField("from", Times.format(changes.get(i).time()));
      json.writeStringField(
          "until", i + 1 < changes.size() ? Times.format(changes.get(i + 1).time()) : null);
      json.writeBooleanField("current", i == now - 1);
      json.writeStringField("source", version == null ? null : hop.stop().source(version.row()));
      json.writeFieldName("row");
      (version == null ? JsonValue.NULL : hop.stop().value(version.row(), 0)).writeTo(json);
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
