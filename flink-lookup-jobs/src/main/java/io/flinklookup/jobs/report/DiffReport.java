package io.flinklookup.jobs.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonGenerator;
import io.flinklookup.core.catalog.TableDiff;
import io.flinklookup.core.json.FieldChange;
import io.flinklookup.core.json.Json;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.key.KeyJson;
import io.flinklookup.core.loaded.Row;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.table.Version;
import io.flinklookup.core.time.Times;
import io.flinklookup.jobs.offline.JobDiff;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What another version of a table would change.
 *
 * @param events null if no job was named
 */
public record DiffReport(String table, TableDiff keys, @Nullable JobDiff events) {
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s, from version %d to %d: %s"
            .formatted(
                table,
                keys.from(),
                keys.to(),
                keys.counts().entrySet().stream()
                    .map(
                        count ->
                            Wording.number(count.getValue()) + " " + Wording.label(count.getKey()))
                    .collect(joining(", "))));
    keys.examples()
        .forEach(
            example ->
                lines.add(
                    "  %-7s %s  %s"
                        .formatted(
                            Wording.label(example.kind()), example.key(), describe(example))));
    if (events != null) {
      lines.add(
          "%s of the job's %s would get another answer"
              .formatted(
                  Wording.number(events.differing()), Wording.count(events.events(), "event")));
      events
          .examples()
          .forEach(
              example ->
                  lines.add(
                      "  %s, step `%s`: %s"
                          .formatted(
                              Wording.printable(example.source()),
                              example.step(),
                              String.join(", ", example.changes()))));
    }
    return lines;
  }

  public void writeFields(JsonGenerator json) throws IOException {
    json.writeStringField("table", table);
    json.writeNumberField("from", keys.from());
    json.writeNumberField("to", keys.to());
    for (Map.Entry<TableDiff.Kind, Long> count : keys.counts().entrySet()) {
      json.writeNumberField(Wording.label(count.getKey()), count.getValue());
    }
    json.writeArrayFieldStart("examples");
    for (TableDiff.Example example : keys.examples()) {
      json.writeStartObject();
      json.writeStringField("kind", Wording.label(example.kind()));
      json.writeFieldName("key");
      KeyJson.write(example.key(), json);
      json.writeFieldName("before");
      row(example.before()).writeTo(json);
      json.writeFieldName("after");
      row(example.after()).writeTo(json);
      json.writeEndObject();
    }
    json.writeEndArray();
    if (events != null) {
      writeEvents(events, json);
    }
  }

  private static void writeEvents(JobDiff events, JsonGenerator json) throws IOException {
    json.writeObjectFieldStart("job");
    json.writeNumberField("events", events.events());
    json.writeNumberField("changed", events.differing());
    json.writeArrayFieldStart("examples");
    for (JobDiff.Example example : events.examples()) {
      json.writeStartObject();
      json.writeStringField("source", example.source());
      json.writeStringField("step", example.step());
      Json.writeTexts("changes", example.changes(), json);
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static String describe(TableDiff.Example example) {
    Version<Row> shown =
        example.after() != null ? example.after() : requireNonNull(example.before());
    String when =
        Times.isInstant(shown.effective()) ? "at " + Times.format(shown.effective()) + ", " : "";
    if (example.before() != null && example.after() != null) {
      return when
          + FieldChange.between(row(example.before()), row(example.after())).stream()
              .map(FieldChange::toString)
              .collect(joining(", "));
    }
    String row = shown.deleted() ? "a deletion" : Wording.printable(row(shown).toString());
    return example.kind() != TableDiff.Kind.CHANGED
        ? row
        : when + (example.after() == null ? "loses " : "gains ") + row;
  }

  private static JsonValue row(@Nullable Version<Row> version) {
    return version == null ? JsonValue.NULL : version.row().value(0);
  }
}
