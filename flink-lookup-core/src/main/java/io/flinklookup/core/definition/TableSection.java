package io.flinklookup.core.definition;

import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.match.Matching;
import io.flinklookup.core.program.Unfolding;
import io.flinklookup.core.read.StroomMap;
import io.flinklookup.core.table.Duplicates;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.table.Validity;
import io.flinklookup.core.yaml.Section;
import io.flinklookup.core.yaml.Setting;
import java.util.List;
import java.util.Optional;

/** Reads the settings of a table, wherever its records come from. */
public final class TableSection {
  private TableSection() {}

  /** Pass what messages call the table's source. */
  public static TableSettings read(Section section, String name, String source) {
    var files = new RecordSettings(section);
    List<FieldPath> key =
        section.items("key").stream().flatMap(part -> files.column(part).stream()).toList();
    if (section.has("key") && section.items("key").isEmpty()) {
      section.forbid("needs a column; leave it out for a table that is a single timeline", "key");
    }
    Validity validity = validity(section, files);
    Duplicates duplicates = section.choice("duplicates", Duplicates.class).orElse(null);
    String unfold = section.get("unfold").flatMap(TableSection::unfolding).orElse(null);
    LiveDefinition live = LiveSection.read(section, validity.history());
    Optional<StroomMap> map = MatchSection.stroomMap(section, files.reading());
    Matching matching = MatchSection.read(section, map.isPresent(), key.size());
    if (live != null && live.keyed() && !matching.isExact()) {
      section.forbid(
          "cannot be keyed: an event is sent to the rows of its own key, and the rows that match it by range or pattern lie elsewhere",
          "placement");
    }
    return new TableSettings(
        new TableDefinition(
            name,
            source,
            map.map(files.reading()::ofMap).orElse(files.reading()),
            unfold,
            files.schema(),
            map.isPresent() ? List.of(FieldPath.of(StroomMap.KEY)) : key,
            matching,
            validity,
            duplicates),
        live,
        files.named());
  }

  private static Optional<String> unfolding(Setting setting) {
    if (setting.isSection() || !setting.items().equals(List.of(setting))) {
      setting.refuse("`unfold` is a jq program; put single quotes around it");
      return Optional.empty();
    }
    return setting.parse(Unfolding::check);
  }

  private static Validity validity(Section section, RecordSettings files) {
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

  private static Optional<Validity.Deletion> deletion(Section section, RecordSettings files) {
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
