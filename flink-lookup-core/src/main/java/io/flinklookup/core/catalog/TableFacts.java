package io.flinklookup.core.catalog;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import io.flinklookup.core.definition.Values;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.json.Json;
import io.flinklookup.core.loaded.LoadReport;
import io.flinklookup.core.loaded.WholeTable;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.row.FieldPacker;
import io.flinklookup.core.schema.Column;
import io.flinklookup.core.schema.ColumnType;
import io.flinklookup.core.schema.FoundColumn;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import java.util.List;

/**
 * What a table's files held when they were bound.
 *
 * @param earliest with {@code newest}, as in {@link LoadReport}
 * @param bytes the size of the files
 */
public record TableFacts(
    List<String> formats,
    List<FoundColumn> columns,
    long rows,
    long keys,
    long duplicates,
    long earliest,
    long newest,
    long bytes,
    List<String> warnings) {
  /** A table's rows, and what they show. */
  record Decoded(WholeTable whole, TableFacts facts) {}

  /** Decodes all files, within so many bytes of heap. */
  static Decoded decode(BoundTable table, long budget) {
    var packer = new FieldPacker(table.definition().schema());
    WholeTable whole = table.decode(packer, budget);
    return new Decoded(
        whole, of(table.binding(), table.definition(), whole.report(), packer.columns()));
  }

  private static TableFacts of(
      Binding binding, TableDefinition table, LoadReport report, List<FoundColumn> columns) {
    List<DataFile> files = binding.versions().stream().flatMap(binding::files).toList();
    return new TableFacts(
        files.stream().map(table.reading()::formatOf).distinct().map(Wording::label).toList(),
        columns,
        report.rows(),
        report.keys(),
        report.duplicates(),
        report.earliest(),
        report.newest(),
        files.stream().mapToLong(DataFile::size).sum(),
        report.warnings());
  }

  static TableFacts read(JsonNode json) {
    return new TableFacts(
        texts(json.required("formats")),
        json.required("columns").valueStream().map(TableFacts::column).toList(),
        json.required("rows").asLong(),
        json.required("keys").asLong(),
        json.required("duplicates").asLong(),
        time(json.required("earliest")),
        time(json.required("newest")),
        json.required("bytes").asLong(),
        texts(json.required("warnings")));
  }

  public void writeFields(JsonGenerator json) throws IOException {
    Json.writeTexts("formats", formats, json);
    json.writeArrayFieldStart("columns");
    for (FoundColumn column : columns) {
      json.writeStartObject();
      json.writeStringField("name", column.name());
      json.writeStringField("type", column.label());
      if (column.type() == ColumnType.DECIMAL) {
        json.writeNumberField("digits", column.digits());
        json.writeNumberField("scale", column.scale());
      }
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeNumberField("rows", rows);
    json.writeNumberField("keys", keys);
    json.writeNumberField("duplicates", duplicates);
    json.writeStringField("earliest", Times.format(earliest));
    json.writeStringField("newest", Times.format(newest));
    json.writeNumberField("bytes", bytes);
    Json.writeTexts("warnings", warnings, json);
  }

  private static FoundColumn column(JsonNode json) {
    String name = json.required("name").asText();
    Column column = Column.of(name, json.required("type").asText());
    return new FoundColumn(
        name,
        column.type(),
        column.nullable(),
        json.path("digits").asInt(),
        json.path("scale").asInt());
  }

  private static long time(JsonNode json) {
    return json.isNull() ? Times.ALWAYS : Values.instant(json.asText());
  }

  private static List<String> texts(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }
}
