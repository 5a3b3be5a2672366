package io.flinklookup.core.yaml;

import static java.util.stream.Collectors.joining;

import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.json.Json;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * One value of a YAML file. A reading that fails records the mistake and gives nothing, so that the
 * rest of the file is still checked. Scalars are text until they are read as something else, so
 * {@code NO} and {@code 007} stay what they are.
 */
public final class Setting {
  private static final Pattern VARIABLE = Pattern.compile("\\$(\\$?)\\{(\\w+)}");
  private static final Pattern JSON_NUMBER =
      Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");
  private static final Pattern NULL = Pattern.compile("|~|null|Null|NULL");
  private static final Pattern BOOLEAN = Pattern.compile("true|True|TRUE|false|False|FALSE");

  private final YamlFile file;
  private final String name;
  private final Place namePlace;
  private final Node node;

  Setting(YamlFile file, String name, Place namePlace, Node node) {
    this.file = file;
    this.name = name;
    this.namePlace = namePlace;
    this.node = node;
  }

  /** The key under which it stands. */
  public String name() {
    return name;
  }

  public Place place() {
    return file.placeOf(node.getStartMark());
  }

  /** Records that the value is wrong. */
  public void refuse(String why) {
    file.mistakes().add(place(), why);
  }

  /** Records that the setting does not belong here, whatever its value. */
  public void refuseKey(String why) {
    file.mistakes().add(namePlace, why);
  }

  public boolean isSection() {
    return node instanceof MappingNode;
  }

  /** Text that is not empty. */
  public Optional<String> text() {
    return anyText().filter(text -> holds(!text.isEmpty(), "`" + name + "` needs a value"));
  }

  public Optional<String> anyText() {
    if (node instanceof ScalarNode scalar) {
      return expand(scalar.getValue());
    }
    refuse("`" + name + "` must be a single value, not a " + (isSection() ? "map" : "list"));
    return Optional.empty();
  }

  /** The text as the parser reads it, which throws {@link BadValueException} if it cannot. */
  public <T> Optional<T> parse(Function<String, T> parser) {
    try {
      return text().map(parser);
    } catch (BadValueException e) {
      refuse(e.reason());
      return Optional.empty();
    }
  }

  public Optional<FieldPath> field() {
    return parse(FieldPath::of);
  }

  public Optional<Boolean> flag() {
    return text()
        .filter(
            text ->
                holds(
                    BOOLEAN.matcher(text).matches(),
                    "`" + name + "` must be true or false, not " + Wording.quote(text)))
        .map(Boolean::parseBoolean);
  }

  public <E extends Enum<E>> Optional<E> choice(Class<E> choices) {
    return parse(text -> Wording.constant(choices, text, "`" + name + "`"));
  }

  /** The elements of a list. Any other value is a list of one, and no value is an empty list. */
  public List<Setting> items() {
    if (node instanceof SequenceNode list) {
      return list.getValue().stream()
          .map(item -> new Setting(file, name, file.placeOf(item.getStartMark()), item))
          .toList();
    }
    return node instanceof ScalarNode scalar && scalar.isPlain() && scalar.getValue().isEmpty()
        ? List.of()
        : List.of(this);
  }

  /** The settings of a map, in the file's order. */
  public List<Setting> entries() {
    if (!(node instanceof MappingNode map)) {
      holds(items().isEmpty(), "`" + name + "` must be a map of keys and values");
      return List.of();
    }
    Map<String, Setting> entries = new LinkedHashMap<>();
    for (var entry : map.getValue()) {
      Place place = file.placeOf(entry.getKeyNode().getStartMark());
      if (!(entry.getKeyNode() instanceof ScalarNode key)) {
        file.mistakes().add(place, "a key must be plain text");
        continue;
      }
      Setting earlier =
          entries.putIfAbsent(
              key.getValue(), new Setting(file, key.getValue(), place, entry.getValueNode()));
      if (earlier != null) {
        file.mistakes()
            .add(
                place,
                "`%s` is already set on line %d; remove one"
                    .formatted(earlier.name, earlier.namePlace.line()));
      }
    }
    Setting merge = entries.remove("<<");
    if (merge != null
        && merge.holds(
            !node.isRecursive()
                && merge.items().stream().noneMatch(item -> item.node.isRecursive()),
            "a map cannot be merged into itself")) {
      merge
          .items()
          .forEach(item -> item.entries().forEach(entry -> entries.putIfAbsent(entry.name, entry)));
    }
    return List.copyOf(entries.values());
  }

  /** Reads a map of known keys. Every key that the reader did not ask for is a mistake. */
  public <T> Optional<T> section(Function<Section, Optional<T>> reader) {
    var section = new Section(this, entries());
    if (!isSection() && !items().isEmpty()) {
      return Optional.empty();
    }
    Optional<T> result = reader.apply(section);
    section.refuseUnknown();
    return result;
  }

  /** The value as JSON. What is quoted is text, and so is all that JSON would not read. */
  public String json() {
    return json(0);
  }

  private String json(int depth) {
    // An alias can make a value hold itself.
    if (!holds(depth < Json.MAX_DEPTH && !node.isRecursive(), Json.TOO_DEEP)) {
      return "null";
    }
    if (node instanceof ScalarNode scalar) {
      String text = anyText().orElse("");
      if (scalar.isPlain() && NULL.matcher(text).matches()) {
        return "null";
      }
      if (scalar.isPlain() && BOOLEAN.matcher(text).matches()) {
        return text.toLowerCase(Locale.ROOT);
      }
      return scalar.isPlain() && JSON_NUMBER.matcher(text).matches()
          ? text
          : JsonValue.string(text).toString();
    }
    return isSection()
        ? entries().stream()
            .map(e -> JsonValue.string(e.name) + ":" + e.json(depth + 1))
            .collect(joining(",", "{", "}"))
        : items().stream().map(item -> item.json(depth + 1)).collect(joining(",", "[", "]"));
  }

  /** Scalars as text, with their variables read; lists; and maps in the file's order. */
  public Object tree() {
    if (node instanceof ScalarNode scalar) {
      return new YamlText.Scalar(anyText().orElse(""), scalar.isPlain());
    }
    if (!isSection()) {
      return items().stream().map(Setting::tree).toList();
    }
    Map<String, Object> map = new LinkedHashMap<>();
    entries().forEach(entry -> map.put(entry.name, entry.tree()));
    return map;
  }

  private boolean holds(boolean condition, String otherwise) {
    if (!condition) {
      refuse(otherwise);
    }
    return condition;
  }

  private Optional<String> expand(String text) {
    var expanded = new StringBuilder();
    Matcher variable = VARIABLE.matcher(text);
    while (variable.find()) {
      String value =
          variable.group(1).isEmpty()
              ? file.environment().get(variable.group(2))
              : variable.group().substring(1);
      if (value == null) {
        refuse("the environment variable " + variable.group(2) + " is not set");
        return Optional.empty();
      }
      variable.appendReplacement(expanded, Matcher.quoteReplacement(value));
    }
    return Optional.of(variable.appendTail(expanded).toString());
  }
}
