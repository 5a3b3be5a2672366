package io.flinklookup.jobs.yaml;

import io.flinklookup.core.problem.Wording;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;

/**
 * A YAML file that is being read.
 *
 * @param name what messages call it
 * @param environment the variables for {@code ${NAME}}
 */
public record YamlFile(String name, Map<String, String> environment, Mistakes mistakes) {
  /** Parses the text. A syntax error is thrown at once, as nothing after it can be trusted. */
  public Setting parse(String text) {
    var options = new LoaderOptions();
    options.setMergeOnCompose(true);
    // JSON may be indented with tabs, which YAML forbids. Its strings hold none.
    String yaml = name.endsWith(".json") ? text.replace('\t', ' ') : text;
    Node root;
    try {
      root = new Yaml(options).compose(new StringReader(yaml));
    } catch (MarkedYAMLException e) {
      throw new JobFileException(
          List.of(placeOf(e.getProblemMark()) + ": not valid YAML: " + describe(e, yaml)));
    } catch (YAMLException e) {
      throw new JobFileException(List.of(name + ": not valid YAML: " + e.getMessage()));
    }
    if (root == null) {
      throw new JobFileException(
          List.of(name + ":1:1: the file is empty; a job needs `input` and `output`"));
    }
    return new Setting(this, "the job", placeOf(root.getStartMark()), root);
  }

  Place placeOf(Mark mark) {
    return new Place(name, mark.getLine() + 1, mark.getColumn() + 1);
  }

  private static String describe(MarkedYAMLException error, String yaml) {
    String line = yaml.lines().skip(error.getProblemMark().getLine()).findFirst().orElse("");
    String context =
        error.getContext() == null || error.getContextMark() == null
            ? ""
            : " (%s from line %d)"
                .formatted(error.getContext(), error.getContextMark().getLine() + 1);
    boolean needsQuotes = line.contains("${") || line.contains(": *");
    return Wording.printable(error.getProblem() + context)
        + (needsQuotes ? "; put quotes around a value that starts with * or holds ${...}" : "");
  }
}
