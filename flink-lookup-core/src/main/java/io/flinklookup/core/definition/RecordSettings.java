package io.flinklookup.core.definition;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.read.Format;
import io.flinklookup.core.read.ReadOptions;
import io.flinklookup.core.schema.Column;
import io.flinklookup.core.schema.Schema;
import io.flinklookup.core.time.TimeField;
import io.flinklookup.core.yaml.Section;
import io.flinklookup.core.yaml.Setting;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The settings that the input and the tables share: how their records are read. */
public final class RecordSettings {
  private final Section section;
  private final ReadOptions reading;
  private final Schema schema;
  private final List<Located<FieldPath>> named = new ArrayList<>();

  public RecordSettings(Section section) {
    this.section = section;
    this.reading =
        new ReadOptions(
            section.choice("format", Format.class).orElse(null),
            section
                .get("encoding")
                .flatMap(setting -> setting.parse(RecordSettings::encoding))
                .orElse(UTF_8.name()),
            section
                .get("delimiter")
                .flatMap(setting -> setting.parse(RecordSettings::delimiter))
                .orElse(null),
            List.of());
    this.schema = readSchema();
  }

  public ReadOptions reading() {
    return reading;
  }

  public Schema schema() {
    return schema;
  }

  /** The columns named so far, through this object. */
  public List<Located<FieldPath>> named() {
    return List.copyOf(named);
  }

  Optional<FieldPath> column(Setting setting) {
    Optional<FieldPath> column = setting.field();
    Values.located(setting, column).ifPresent(named::add);
    return column;
  }

  public @Nullable TimeField time(String key) {
    Optional<Located<TimeField>> time = section.get(key).flatMap(Values::timeField);
    time.ifPresent(found -> named.add(new Located<>(found.value().field(), found.place())));
    return time.map(Located::value).orElse(null);
  }

  private Schema readSchema() {
    List<Column> columns = new ArrayList<>();
    for (Setting declared : section.entries("columns")) {
      declared.parse(type -> Column.of(declared.name(), type)).ifPresent(columns::add);
      named.add(new Located<>(FieldPath.of(declared.name()), declared.place()));
    }
    boolean strict = section.flag("strict", false);
    if (strict && section.entries("columns").isEmpty()) {
      section.forbid(
          "refuses every field that `columns` does not declare, so it needs `columns`", "strict");
    }
    return new Schema(
        columns,
        strict,
        section.items("nulls").stream().flatMap(item -> item.anyText().stream()).toList());
  }

  private static String encoding(String name) {
    try {
      return Charset.forName(name).name();
    } catch (IllegalArgumentException e) {
      throw new BadValueException(
          "unknown encoding "
              + Wording.quote(name)
              + "; common ones are UTF-8, UTF-16, windows-1252 and ISO-8859-1");
    }
  }

  private static char delimiter(String text) {
    String character = text.equals("tab") || text.equals("\\t") ? "\t" : text;
    if (character.length() != 1 || "\"\r\n".contains(character)) {
      throw new BadValueException(
          "`delimiter` must be one character, or tab, and no quote or line break");
    }
    return character.charAt(0);
  }
}
