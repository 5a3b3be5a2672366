package io.flinklookup.jobs.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonGenerator;
import io.flinklookup.core.catalog.CatalogTable;
import io.flinklookup.core.catalog.ResourceVersion;
import io.flinklookup.core.catalog.TableFacts;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.json.Json;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.time.Times;
import io.flinklookup.jobs.definition.StepDefinition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** What a catalog holds, for people and for programs. */
public final class CatalogReport {
  private CatalogReport() {}

  public static String summary(ResourceVersion version) {
    return "%s, %s, effective %s"
        .formatted(
            Wording.count(version.files().size(), "file"),
            Wording.count(version.bytes(), "byte"),
            Times.format(version.effective()));
  }

  public static void writeVersions(String name, List<ResourceVersion> versions, JsonGenerator json)
      throws IOException {
    json.writeArrayFieldStart(name);
    for (ResourceVersion version : versions) {
      json.writeStartObject();
      version.writeFields(json);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  public static String summary(CatalogTable table) {
    return table.binding() + ", " + Wording.count(table.facts().keys(), "key");
  }

  public static void writeFields(CatalogTable table, JsonGenerator json) throws IOException {
    TableDefinition rules = table.definition().table();
    json.writeStringField("name", table.name());
    json.writeStringField("resource", table.binding().resource());
    json.writeNumberField("version", table.binding().version());
    json.writeStringField("path", table.binding().path());
    Json.writeTexts("key", rules.key().stream().map(FieldPath::toString).toList(), json);
    json.writeStringField("history", Wording.label(rules.validity().history()));
    json.writeBooleanField("watched", table.definition().watch() != null);
    table.facts().writeFields(json);
  }

  /** Each fact as its name and its value. */
  public static List<List<String>> describe(CatalogTable table) {
    TableDefinition rules = table.definition().table();
    TableFacts facts = table.facts();
    List<List<String>> lines =
        new ArrayList<>(
            List.of(
                List.of("table", table.name()),
                List.of("resource", table.binding().resource()),
                List.of(
                    "version",
                    table.binding().version()
                        + (table.definition().watch() == null ? "" : "; jobs follow new uploads")),
                List.of("path", Objects.toString(table.binding().path(), "all files")),
                List.of("format", String.join(", ", facts.formats())),
                List.of("key", rules.key().isEmpty() ? "none" : StepDefinition.listed(rules.key())),
                List.of(
                    "columns",
                    facts.columns().stream()
                        .map(column -> column.name() + " " + column.label())
                        .collect(joining(", "))),
                List.of(
                    "history",
                    Wording.label(rules.validity().history())
                        + (rules.validity().isDatedBySource()
                            ? ", from "
                                + Wording.count(table.binding().checksums().size(), "version")
                            : "")),
                List.of("distinct keys", Wording.number(facts.keys())),
                List.of(
                    "rows",
                    Wording.number(facts.rows())
                        + (facts.duplicates() == 0
                            ? ""
                            : ", with " + Wording.count(facts.duplicates(), "duplicate"))),
                List.of(
                    "time span",
                    Times.isInstant(facts.newest())
                        ? Objects.toString(Times.format(facts.earliest()), "always")
                            + " to "
                            + Times.format(facts.newest())
                        : "always"),
                List.of("size", Wording.count(facts.bytes(), "byte"))));
    facts.warnings().forEach(warning -> lines.add(List.of("warning", warning)));
    return lines;
  }
}
