package io.flinklookup.jobs.report;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonGenerator;
import io.flinklookup.core.json.FieldChange;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.json.JsonTape;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.trace.Trace;
import io.flinklookup.jobs.offline.Story;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a preview showed.
 *
 * @param columns the fields of events that are shown; empty for all
 */
public record PreviewReport(List<Story> stories, List<FieldPath> columns) {
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    for (Story story : stories) {
      lines.add(
          Wording.printable(
              story.source() + (story.event() == null ? "" : "  " + shown(story.event()))));
      for (Story.Turn turn : story.turns()) {
        lines.add(Wording.printable("  " + turn.step() + ": " + describe(turn)));
        turn.traces().forEach(trace -> trace.lines().forEach(line -> lines.add("      " + line)));
      }
      story.results().forEach(result -> lines.add(Wording.printable("  => " + shown(result))));
      lines.add("");
    }
    lines.add(
        Wording.count(stories.size(), "event")
            + counts().entrySet().stream()
                .map(count -> ", " + Wording.number(count.getValue()) + " " + count.getKey())
                .collect(joining()));
    return lines;
  }

  public void writeFields(JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("events");
    for (Story story : stories) {
      json.writeStartObject();
      json.writeStringField("source", story.source());
      json.writeStringField("fate", story.fate());
      json.writeFieldName("event");
      (story.event() == null ? JsonValue.NULL : shown(story.event())).writeTo(json);
      json.writeArrayFieldStart("steps");
      for (Story.Turn turn : story.turns()) {
        write(turn, json);
      }
      json.writeEndArray();
      json.writeFieldName("results");
      JsonValue.array(story.results().stream().map(this::shown).toList()).writeTo(json);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void write(Story.Turn turn, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("step", turn.step());
    json.writeStringField("outcome", turn.outcome() == null ? null : turn.outcome().label());
    json.writeStringField("fate", turn.fate());
    json.writeStringField("message", turn.message());
    json.writeObjectFieldStart("wrote");
    for (FieldChange change : changes(turn)) {
      json.writeFieldName(change.field());
      change.after().writeTo(json);
    }
    json.writeEndObject();
    json.writeArrayFieldStart("traces");
    for (Trace trace : turn.traces()) {
      trace.write(json);
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private String describe(Story.Turn turn) {
    String changes =
        changes(turn).stream()
            .map(
                change ->
                    change.before().isNull()
                        ? change.field() + " = " + change.after()
                        : change.toString())
            .collect(joining(", "));
    return Stream.of(
            turn.outcome() == null ? "" : turn.outcome().label(),
            turn.fate().equals("duplicate")
                    || (turn.fate().equals("passed")
                        && (turn.outcome() != null || !changes.isEmpty()))
                ? ""
                : turn.fate(),
            Objects.toString(turn.message(), ""),
            changes)
        .filter(part -> !part.isEmpty())
        .collect(joining("; "));
  }

  private List<FieldChange> changes(Story.Turn turn) {
    return turn.changes().stream()
        .filter(
            change ->
                columns.isEmpty()
                    || columns.stream().anyMatch(FieldPath.literal(change.field())::covers))
        .toList();
  }

  private Map<String, Long> counts() {
    return stories.stream().collect(groupingBy(Story::fate, TreeMap::new, counting()));
  }

  private JsonValue shown(JsonValue event) {
    if (columns.isEmpty()) {
      return event;
    }
    var tape = new JsonTape();
    int object = tape.add(event);
    return JsonValue.literal(
        columns.stream()
            .filter(column -> column.find(tape, object) != JsonTape.NONE)
            .map(column -> JsonValue.string(column.toString()) + ":" + column.read(tape, object))
            .collect(joining(",", "{", "}")));
  }
}
