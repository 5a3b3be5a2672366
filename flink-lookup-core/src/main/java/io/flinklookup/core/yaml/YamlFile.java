package io.flinklookup.core.yaml;

import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.Wording;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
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
public record YamlFile(
    String name, Map<String, String> environment, Mistakes mistakes, boolean hasLines) {
  private static final int MAX_BYTES = 1 << 20;

  /** A file that a user wrote. It throws {@link DefinitionException} unless that is YAML. */
  public static Setting read(Path file, Map<String, String> environment, Mistakes mistakes) {
    return new YamlFile(file.toString(), environment, mistakes, true).parse(textOf(file));
  }

  /** Text that a program made, so that no line of it means anything to the user. */
  public static Setting generated(String name, String text, Mistakes mistakes) {
    return new YamlFile(name, Map.of(), mistakes, false).parse(text);
  }

  /**
   * Reads such text as a map of known keys, and throws {@link DefinitionException} with all its
   * mistakes.
   */
  public static <T> T readGenerated(
      String name, String text, Function<Section, Optional<T>> reader) {
    var mistakes = new Mistakes();
    Optional<T> value = generated(name, text, mistakes).section(reader);
    mistakes.requireNone();
    return value.orElseThrow();
  }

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
      throw new DefinitionException(
          placeOf(e.getProblemMark()) + ": not valid YAML: " + describe(e, yaml));
    } catch (YamlEngineException e) {
      throw new DefinitionException(name + ": not valid YAML: " + e.getMessage());
    }
    if (root == null) {
      throw new DefinitionException(name + ":1:1: the file is empty");
    }
    return new Setting(this, "the file", placeOf(root.getStartMark()), root);
  }

  Place placeOf(Optional<Mark> mark) {
    if (!hasLines) {
      return new Place(name, 0, 0);
    }
    return new Place(
        name, mark.map(Mark::getLine).orElse(0) + 1, mark.map(Mark::getColumn).orElse(0) + 1);
  }

  private String describe(MarkedYamlEngineException error, String yaml) {
    String line =
        yaml.lines()
            .skip(error.getProblemMark().map(Mark::getLine).orElse(0))
            .findFirst()
            .orElse("");
    String context =
        error.getContext() == null || error.getContextMark().isEmpty()
            ? ""
            : " (%s from line %d)"
                .formatted(error.getContext(), placeOf(error.getContextMark()).line());
    boolean needsQuotes = line.contains("${") || line.contains(": *");
    return Wording.printable(error.getProblem() + context)
        + (needsQuotes ? "; put quotes around a value that starts with * or holds ${...}" : "");
  }

  private static String textOf(Path file) {
    try {
      if (Files.size(file) > MAX_BYTES) {
        throw new DefinitionException(
            file + ": a definition may hold at most 1 MB; is this a data file?");
      }
      return Files.readString(file);
    } catch (CharacterCodingException e) {
      throw new DefinitionException(file + ": not valid UTF-8; save the file as UTF-8");
    } catch (IOException e) {
      throw new DefinitionException(InputException.at(file.toString(), e));
    }
  }
}
