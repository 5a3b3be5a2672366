package io.flinklookup.connector.sql.table;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;

/** Turns SQL's flat options into a job file's nested settings, and back. */
final class OptionTree {
  private OptionTree() {}

  /** Those of the options that are set, as the settings of a job file. */
  static Map<String, Object> settings(Map<String, String> given, Set<ConfigOption<?>> options) {
    Configuration config = Configuration.fromMap(given);
    Map<String, Object> tree = new TreeMap<>();
    options.stream()
        .sorted(Comparator.comparing(ConfigOption::key))
        .forEach(option -> config.getOptional(option).ifPresent(value -> put(tree, option, value)));
    return tree;
  }

  /** The options that state these settings. */
  static Map<String, String> of(Map<?, ?> settings) {
    Map<String, String> options = new TreeMap<>();
    settings.forEach(
        (name, value) -> {
          if (value instanceof Map<?, ?> parts) {
            of(parts)
                .forEach(
                    (part, text) ->
                        options.put(
                            isTime(name) && part.equals("field")
                                ? name.toString()
                                : name + "." + part,
                            text));
          } else if (value instanceof List<?>
              || TableOptions.LISTS.stream().anyMatch(list -> list.key().equals(name))) {
            options.put(
                name.toString(),
                (value instanceof List<?> items ? items.stream() : Stream.of(value))
                    .map(Object::toString)
                    .map(
                        item ->
                            item.matches("[\\w.-]+")
                                ? item
                                : "\"" + item.replace("\"", "\"\"") + "\"")
                    .collect(joining(";")));
          } else {
            options.put(name.toString(), value.toString());
          }
        });
    return options;
  }

  @SuppressWarnings("unchecked")
  private static void put(Map<String, Object> tree, ConfigOption<?> option, Object value) {
    String[] path = (isTime(option.key()) ? option.key() + ".field" : option.key()).split("\\.", 2);
    if (path.length == 1) {
      tree.put(path[0], value instanceof Map<?, ?> map ? new TreeMap<>(map) : value);
    } else {
      ((Map<String, Object>) tree.computeIfAbsent(path[0], unused -> new TreeMap<String, Object>()))
          .put(path[1], value);
    }
  }

  private static boolean isTime(Object name) {
    return name.equals("effective") || name.equals("until");
  }
}
