package io.flinklookup.jobs.jobfile;

import io.flinklookup.core.definition.Located;
import io.flinklookup.core.definition.Values;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.yaml.Section;
import io.flinklookup.jobs.definition.SourceDefinition;
import java.time.Duration;
import java.util.Optional;

/** Reads where the records of the input or of a table are: in files, or in a topic. */
final class SourceSection {
  private SourceSection() {}

  static Optional<Located<SourceDefinition>> read(
      Section section, String folder, String otherSources) {
    if (section.has("kafka")) {
      section.forbid(
          "is for files; the records of a topic are JSON objects in UTF-8",
          "path",
          "watch",
          "format",
          "encoding",
          "delimiter");
      return section
          .get("kafka")
          .flatMap(KafkaSection::read)
          .map(topic -> new Located<>(new SourceDefinition.Kafka(topic.value()), topic.place()));
    }
    Duration watch = Values.watch(section);
    return section
        .require("path", "a file, a folder or a glob; or else " + otherSources)
        .flatMap(
            setting ->
                Values.located(
                    setting,
                    setting.parse(
                        pattern ->
                            new SourceDefinition.Files(
                                new FileSet(folder, Values.path(pattern)), watch))));
  }
}
