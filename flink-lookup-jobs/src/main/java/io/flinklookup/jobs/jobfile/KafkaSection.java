package io.flinklookup.jobs.jobfile;

import static java.util.stream.Collectors.joining;

import io.flinklookup.connector.kafka.Topic;
import io.flinklookup.core.definition.Located;
import io.flinklookup.core.definition.Values;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.yaml.Section;
import io.flinklookup.core.yaml.Setting;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads {@code kafka}, in the input, a table or the output. */
final class KafkaSection {
  private static final Pattern TOPIC = Pattern.compile("[\\w.-]{1,249}");
  private static final Pattern SERVER = Pattern.compile("\\S+:\\d{1,5}");

  private KafkaSection() {}

  static Optional<Located<Topic>> read(Setting setting) {
    return Values.located(setting, setting.section(KafkaSection::read));
  }

  private static Optional<Topic> read(Section section) {
    Optional<String> servers =
        section
            .require("bootstrap-servers", "the brokers, as host:port")
            .map(
                setting ->
                    setting.items().stream()
                        .flatMap(item -> item.parse(KafkaSection::servers).stream())
                        .collect(joining(",")));
    if (section.has("bootstrap-servers") && section.items("bootstrap-servers").isEmpty()) {
      section.forbid("needs a value", "bootstrap-servers");
    }
    Optional<String> topic =
        section
            .require("topic", "the topic's name")
            .flatMap(setting -> setting.parse(KafkaSection::topic));
    Map<String, String> properties = new HashMap<>();
    for (Setting property : section.entries("properties")) {
      property
          .anyText()
          .ifPresent(
              value -> {
                try {
                  Topic.checkProperty(property.name(), value);
                  properties.put(property.name(), value);
                } catch (BadValueException e) {
                  property.refuse(e.reason());
                }
              });
    }
    return servers
        .filter(found -> !found.isEmpty())
        .flatMap(found -> topic.map(name -> new Topic(found, name, properties)));
  }

  private static String servers(String text) {
    if (!Arrays.stream(text.split(",", -1))
        .map(String::strip)
        .allMatch(SERVER.asMatchPredicate())) {
      throw new BadValueException(
          Wording.quote(text) + " is not a broker's host:port, or a list of them");
    }
    return text;
  }

  private static String topic(String name) {
    if (!TOPIC.matcher(name).matches()) {
      throw new BadValueException(
          Wording.quote(name) + " is no topic's name, which holds only letters, digits, . _ and -");
    }
    return name;
  }
}
