package io.flinklookup.jobs.jobfile;

import io.flinklookup.connector.kafka.Topic;
import io.flinklookup.core.definition.Located;
import io.flinklookup.core.definition.Values;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.yaml.Section;
import io.flinklookup.core.yaml.Setting;
import io.flinklookup.jobs.definition.OutputDefinition;
import io.flinklookup.jobs.definition.OutputDefinition.OutputFormat;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads {@code output}. */
final class OutputSection {
  private OutputSection() {}

  static Optional<OutputDefinition> read(Section section, String base) {
    Optional<Located<String>> results =
        (section.has("kafka")
                ? Optional.<Setting>empty()
                : section.require("path", "the folder for the results; or else `kafka`"))
            .flatMap(s -> folder(s, base));
    Optional<Located<Topic>> topic = section.get("kafka").flatMap(KafkaSection::read);
    if (section.has("kafka")) {
      section.forbid("is for files; a topic gets each event as JSON", "path", "format");
      section.require(
          "rejects", "a folder for rejected events, which also holds the job's checkpoints");
    }
    OutputFormat format = section.choice("format", OutputFormat.class).orElse(OutputFormat.JSONL);
    List<Located<FieldPath>> columns = Values.fields(section.items("columns"));
    if (format != OutputFormat.CSV) {
      section.forbid("needs `format: csv`; JSON Lines keeps every field", "columns");
    }
    Set<FieldPath> seen = new HashSet<>();
    for (Setting column : section.items("columns")) {
      column
          .field()
          .filter(field -> !seen.add(field))
          .ifPresent(field -> column.refuse("`" + field + "` is listed twice"));
    }
    Optional<Located<String>> rejects = section.get("rejects").flatMap(s -> folder(s, base));
    Optional<Located<String>> audit = section.get("audit").flatMap(s -> folder(s, base));
    return rejects
        .or(() -> results.map(path -> new Located<>(path.value() + "/_rejects", path.place())))
        .filter(unused -> results.isPresent() || topic.isPresent())
        .map(
            folder ->
                new OutputDefinition(
                    results.orElse(null),
                    topic.orElse(null),
                    folder,
                    audit.orElse(null),
                    format,
                    columns));
  }

  private static Optional<Located<String>> folder(Setting setting, String base) {
    return Values.located(
        setting,
        setting.parse(
            path -> FileSet.resolve(base, Values.path(path)).replaceFirst("(?<=[^/])/+$", "")));
  }
}
