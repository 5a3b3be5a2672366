package io.flinklookup.jobs.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.core.catalog.Binding;
import io.flinklookup.core.catalog.CatalogTable;
import io.flinklookup.core.catalog.Upload;
import io.flinklookup.core.definition.ResourceTable;
import io.flinklookup.core.definition.Values;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.json.Json;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.schema.FoundColumn;
import io.flinklookup.core.table.Validity;
import io.flinklookup.core.time.Times;
import io.flinklookup.core.yaml.YamlText;
import io.flinklookup.jobs.plan.TableColumns;
import io.flinklookup.jobs.report.CatalogReport;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** What the console does to a catalog. */
record CatalogRequests(Workbench bench) {
  static final long MOST_UPLOAD_BYTES = 512L << 20;

  private static final Pattern FILE_NAME =
      Pattern.compile("[^./\\\\\\p{Cntrl}_][^/\\\\\\p{Cntrl}]{0,199}");

  /** The columns of the file that some settings name. */
  Json.Content columns(JsonNode body) {
    ResourceTable draft = ResourceTable.parse("draft", yaml(body));
    List<FoundColumn> columns =
        TableColumns.sample(
            draft.table(),
            Binding.of(bench.catalog(), draft.resource(), Validity.STATIC).newestFiles());
    return json -> writeColumns(columns, json);
  }

  Json.Content draft(JsonNode body) {
    return json -> json.writeStringField("yaml", yaml(body));
  }

  /** The YAML can name no file but a resource's, and no environment variable. */
  Json.Content create(JsonNode body) {
    String name = body.required("name").asText();
    CatalogTable table =
        bench
            .catalog()
            .tables()
            .create(
                ResourceTable.parse(name, body.required("yaml").asText()), SharedTables.budget())
            .orElseThrow(
                () ->
                    new InputException("table `" + name + "` exists already; choose another name"));
    return json -> CatalogReport.writeFields(table, json);
  }

  /** The body is the file, and the query names it. */
  Json.Content upload(HttpExchange exchange) throws IOException {
    Map<String, String> query = new HashMap<>();
    for (String pair :
        Objects.toString(exchange.getRequestURI().getRawQuery(), "").split("&", -1)) {
      String[] parts = pair.split("=", 2);
      query.put(parts[0], parts.length == 1 ? "" : URLDecoder.decode(parts[1], UTF_8));
    }
    String length = Objects.toString(exchange.getRequestHeaders().getFirst("Content-Length"), "");
    if (!length.matches("\\d{1,10}") || Long.parseLong(length) > MOST_UPLOAD_BYTES) {
      throw new ConsoleServer.Refusal(
          HttpURLConnection.HTTP_ENTITY_TOO_LARGE,
          "the console takes files of a stated length, up to "
              + (MOST_UPLOAD_BYTES >> 20)
              + " MB; `resource upload` takes any");
    }
    String file = query.getOrDefault("file", "");
    if (!FILE_NAME.matcher(file).matches()) {
      throw new InputException(
          Wording.quote(file)
              + " cannot be a file's name here: it may hold no slash, and start with neither . nor _");
    }
    String effective = query.getOrDefault("effective", "").strip();
    long time = effective.isEmpty() ? Times.NONE : Values.instant(effective);
    Path spool = Files.createTempFile("flink-lookup-upload-", "");
    try {
      try (OutputStream out = Files.newOutputStream(spool)) {
        exchange.getRequestBody().transferTo(out);
      }
      var storage = new FlinkStorage();
      return new Upload(
                  storage,
                  List.of(
                      DataFile.of(
                          spool.toString(), file, requireNonNull(storage.find(spool.toString())))))
              .storeIn(
                  storage, bench.requireCatalogFolder(), query.getOrDefault("resource", ""), time)
          ::writeFields;
    } finally {
      Files.delete(spool);
    }
  }

  static void writeColumns(List<FoundColumn> columns, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("columns");
    for (FoundColumn column : columns) {
      json.writeStartObject();
      json.writeStringField("name", column.name());
      json.writeStringField("type", column.label());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static String yaml(JsonNode body) {
    return YamlText.of(body.required("settings"));
  }
}
