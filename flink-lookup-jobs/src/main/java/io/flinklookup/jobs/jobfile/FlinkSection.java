package io.flinklookup.jobs.jobfile;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.yaml.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Preconditions;

/** Reads {@code flink}: Flink's options, flat or nested, as in its own configuration file. */
final class FlinkSection {
  /** An alias can make a map hold itself. */
  private static final int LONGEST_KEY = 200;

  private FlinkSection() {}

  static Map<String, String> read(List<Setting> settings, String prefix) {
    Map<String, String> options = new LinkedHashMap<>();
    for (Setting setting : settings) {
      String key = prefix + setting.name();
      if (setting.isSection() && key.length() < LONGEST_KEY) {
        options.putAll(read(setting.entries(), key + "."));
        continue;
      }
      boolean single = setting.items().equals(List.of(setting));
      (single ? setting.anyText() : Optional.of(setting.json()))
          .filter(value -> isUsable(key, value, setting))
          .ifPresent(value -> options.put(key, value));
    }
    return options;
  }

  static boolean isBatch(Map<String, String> options) {
    return Configuration.fromMap(options).get(ExecutionOptions.RUNTIME_MODE)
        == RuntimeExecutionMode.BATCH;
  }

  /** Flink has no list of its options, but making an environment parses those that shape a job. */
  private static boolean isUsable(String key, String value, Setting setting) {
    Configuration option = Configuration.fromMap(Map.of(key, value));
    try {
      ReadableConfig parsed = new StreamExecutionEnvironment(option).getConfiguration();
      requireNonNull(parsed.get(ExecutionOptions.RUNTIME_MODE));
      Preconditions.checkArgument(
          parsed.get(CoreOptions.DEFAULT_PARALLELISM) > 0, "it must be at least 1");
      return true;
    } catch (IllegalArgumentException e) {
      setting.refuse(
          "Flink cannot take this value for `"
              + key
              + "`: "
              + Objects.requireNonNullElse(e.getCause(), e).getMessage());
      return false;
    }
  }
}
