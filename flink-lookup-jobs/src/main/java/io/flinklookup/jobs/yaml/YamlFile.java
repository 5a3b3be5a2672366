package io.flinklookup.jobs.yaml;

import io.flinklookup.core.problem.Wording;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;

/**
 * A YAML file that is being read.
 *
 * @param name what messages call it
 * @param environment the variables for {@code ${NAME}}
 */
public record YamlFile(String name, Map<String, String> environment, Mistakes mistakes) {
  /** Parses the text. A syntax error is thrown at once, as nothing after it can be trusted. */
  public Setting parse(String text) {
    // The default schema leaves merge keys to `Setting`; the library never returns from a circular
    // one.
    LoadSettings settings = LoadSettings.builder().build();
    // JSON may be indented with tabs, which YAML forbids. Its strings hold none.
    String yaml = name.endsWith(".json") ? text.replace('\t', ' ') : text;
    Node root;
    try {
      root = new Compose(settings).composeReader(new StringReader(yaml)).orElse(null);
    } catch (MarkedYamlEngineException e) {
      throw new JobFileException(
          List.of(placeOf(e.getProblemMark()) + ": not valid YAML: " + describe(e, yaml)));
    } catch (YamlEngineException e) {
      throw new JobFileException(List.of(name + ": not valid YAML: " + e.getMessage()));
    }
    if (root == null) {
      throw new JobFileException(
          List.of(name + ":1:1: the file is empty; a job needs `input` and `output`"));
    }
    return new Setting(this, "the job", placeOf(root.getStartMark()), root);
  }

  Place placeOf(Optional<Mark> mark) {
    return new Place(
        name, mark.map(Mark::getLine).orElse(0) + 1, mark.map(Mark::getColumn).orElse(0) + 1);
  }

  private String describe(MarkedYamlEngineException error, String yaml) {
    String line =
        yaml.lines().skip(placeOf(error.getProblemMark()).line() - 1L).findFirst().orElse("");
    String context =
        error.getContext() == null || error.getContextMark().isEmpty()
            ? ""
            : " (%s from line %d)"
                .formatted(error.getContext(), placeOf(error.getContextMark()).line());
    boolean needsQuotes = line.contains("${") || line.contains(": *");
    return Wording.printable(error.getProblem() + context)
        + (needsQuotes ? "; put quotes around a value that starts with * or holds ${...}" : "");
  }
}
