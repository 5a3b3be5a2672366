package io.flinklookup.jobs.console;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.flinklookup.connector.jdbc.Login;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.yaml.Mistakes;
import io.flinklookup.core.yaml.YamlFile;
import io.flinklookup.core.yaml.YamlText;
import io.flinklookup.jobs.definition.JobDefinition;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a built lookup as a job file that runs from any folder, and holds no secret. */
final class JobText {
  /** Stands for the $ of a variable, so that it is neither read nor escaped on the way. */
  private static final String VARIABLE = "\uE000";

  private static final Pattern SECRET =
      Pattern.compile("(?i)password|secret|jaas|token|pwd|\\.key\\b");

  private static final Pattern SECRET_IN_A_VARIABLE =
      Pattern.compile(
          "(?i)((password|pwd|secret|token)=\"?|[:/](?="
              + VARIABLE
              + "\\{\\w+}@))"
              + VARIABLE
              + "\\{\\w+}@?");

  private JobText() {}

  /** Pass the file whose input and tables the job has taken over, if there is one. */
  static String of(@Nullable Path origin, JobDefinition job, JsonNode lookup) {
    Map<?, ?> written =
        origin == null ? Map.of("input", Map.of("path", "events.jsonl")) : settingsOf(origin);
    Map<Object, Object> tables =
        new LinkedHashMap<>(written.get("tables") instanceof Map<?, ?> all ? all : Map.of());
    tables.keySet().removeIf(name -> job.table(name.toString()).isEmpty());
    Map<String, Object> file = new LinkedHashMap<>();
    if (job.catalog() != null) {
      file.put("catalog", job.catalog().folder());
    }
    if (!tables.isEmpty()) {
      file.put("tables", tables);
    }
    file.put("input", requireNonNull(written.get("input")));
    file.put("steps", List.of(Map.of("lookup", lookup)));
    file.put("output", Map.of("path", "enriched"));
    return YamlText.of(file).replace(VARIABLE, "$");
  }

  private static Map<?, ?> settingsOf(Path file) {
    Map<String, String> unread = new HashMap<>();
    System.getenv().keySet().forEach(name -> unread.put(name, VARIABLE + "{" + name + "}"));
    return (Map<?, ?>)
        portable(
            List.of("", ""),
            YamlFile.read(file, unread, new Mistakes()).tree(),
            String.valueOf(file.toAbsolutePath().getParent()));
  }

  private static Object portable(List<String> way, Object value, String folder) {
    String parent = way.get(way.size() - 2);
    String name = way.get(way.size() - 1);
    if (value instanceof Map<?, ?> map) {
      Map<Object, Object> copy = new LinkedHashMap<>();
      map.forEach(
          (key, inner) ->
              copy.put(
                  key,
                  portable(
                      Stream.concat(way.stream(), Stream.of(key.toString())).toList(),
                      inner,
                      folder)));
      return copy;
    }
    if (!(value instanceof YamlText.Scalar) || value.toString().matches(VARIABLE + "\\{\\w+}")) {
      return value;
    }
    boolean login =
        parent.equals("properties")
            || (parent.equals("jdbc") && (name.equals("password") || name.equals("url")));
    if (login && holdsSecret(name, value.toString())) {
      String owner = way.get(2).equals("tables") ? way.get(3) : way.get(2);
      return VARIABLE
          + "{"
          + (owner + "_" + name).replaceAll("\\W", "_").toUpperCase(Locale.ROOT)
          + "}";
    }
    if (value.toString().startsWith(VARIABLE)) {
      return value;
    }
    return (name.equals("path") && !parent.equals("resource") && !parent.equals("columns"))
            || (name.equals("driver") && parent.equals("jdbc"))
        ? FileSet.resolve(folder, value.toString())
        : value;
  }

  private static boolean holdsSecret(String name, String value) {
    String rest = SECRET_IN_A_VARIABLE.matcher(value).replaceAll("");
    return SECRET.matcher(rest.equals(value) ? name + " " + value : rest).find()
        || Login.SECRET_IN_URL.matcher(rest).find();
  }
}
