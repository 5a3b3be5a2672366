package io.flinklookup.jobs.jobfile;

import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.table.Duplicates;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.table.Validity;
import io.flinklookup.jobs.definition.LiveDefinition;
import io.flinklookup.jobs.definition.TableEntry;
import io.flinklookup.jobs.yaml.Section;
import io.flinklookup.jobs.yaml.Setting;
import java.util.List;
import java.util.Optional;

/** Reads one entry of {@code tables}. */
final class TableSection {
  private TableSection() {}

  static Optional<TableEntry> read(Section section, String folder) {
    var files = new SourceSettings(section, folder);
    List<FieldPath> key =
        section.items("key").stream().flatMap(part -> files.column(part).stream()).toList();
    if (section.has("key") && section.items("key").isEmpty()) {
      section.forbid("needs a column; leave it out for a table that is a single timeline", "key");
    }
    Validity validity = validity(section, files);
    Duplicates duplicates = section.choice("duplicates", Duplicates.class).orElse(null);
    String name = section.whole().name();
    if (name.contains("/")) {
      section.whole().refuseKey("a table's name may not hold a /");
    }
    LiveDefinition live = LiveSection.read(section, validity.history());
    return files
        .source()
        .map(
            source ->
                new TableEntry(
                    new TableDefinition(
                        name,
                        source.value().label(),
                        files.reading(),
                        files.schema(),
                        key,
                        validity,
                        duplicates),
                    source.value(),
                    live,
                    source.place(),
                    files.named()));
  }

  private static Validity validity(Section section, SourceSettings files) {
    Optional<History> stated = section.choice("history", History.class);
    boolean kafka = section.has("kafka");
    boolean watched = section.has("watch");
    History history =
        stated.orElse(kafka ? History.CHANGES : watched ? History.SNAPSHOTS : History.STATIC);
    if (kafka) {
      if (history != History.CHANGES) {
        section.forbid(
            "must be changes, since a topic is never static and does not show where a snapshot ends",
            "history");
      }
    } else if (watched && history == History.STATIC) {
      section.forbid(
          "cannot be static in a watched table; leave it out to have each new file replace the table",
          "history");
    } else if (history == History.CHANGES) {
      section.require("effective", "the column that says from when each row holds");
    } else if (stated.isPresent() && history == History.SNAPSHOTS) {
      section.forbid(
          "has no place in snapshots, where a key ends by being absent; use `history: changes`",
          "until",
          "deleted");
    } else if (stated.isPresent() || !section.has("history")) {
      section.forbid("needs `history: changes` or `history: snapshots`", "effective");
      section.forbid("needs `history: changes`", "until", "deleted");
    }
    if (!section.has("until")) {
      section.forbid("needs `until`", "until-inclusive");
    }
    return new Validity(
        history,
        files.time("effective"),
        files.time("until"),
        section.get("until-inclusive").flatMap(Setting::flag).orElse(null),
        section
            .get("deleted")
            .flatMap(setting -> setting.section(s -> deletion(s, files)))
            .orElse(null));
  }

  private static Optional<Validity.Deletion> deletion(Section section, SourceSettings files) {
    Optional<FieldPath> field =
        section.require("field", "the column that marks deletions").flatMap(files::column);
    Optional<String> equals =
        section
            .require("equals", "the value that marks a row as a deletion")
            .flatMap(
                setting ->
                    setting.parse(
                        unused -> Key.textOf(JsonValue.literal(setting.json())).toString()));
    return field.flatMap(found -> equals.map(value -> new Validity.Deletion(found, value)));
  }
}
