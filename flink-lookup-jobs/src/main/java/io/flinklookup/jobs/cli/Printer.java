package io.flinklookup.jobs.cli;

import static java.util.stream.Collectors.joining;

import io.flinklookup.core.json.Json;
import io.flinklookup.core.problem.Wording;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The {@code --json} option of a command that prints facts, and its two streams. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class Printer {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(names = "--json", description = "Print the result as JSON.")
  private boolean json;

  /** Prints the fields of one JSON object, or else the lines. */
  void print(Json.Content fields, List<String> lines) {
    (json ? List.of(Json.prettyObject(fields)) : lines)
        .forEach(spec.commandLine().getOut()::println);
  }

  /** For a person, so it is left out where a program reads. */
  void note(String line) {
    if (!json) {
      spec.commandLine().getErr().println(line);
    }
  }

  void warn(String warning) {
    spec.commandLine().getErr().println("warning: " + warning);
  }

  /** Lines in which the cells stand below one another. */
  static List<String> aligned(List<List<String>> rows) {
    List<List<String>> cells =
        rows.stream().map(row -> row.stream().map(Wording::printable).toList()).toList();
    int[] widths = new int[cells.stream().mapToInt(List::size).max().orElse(0)];
    cells.forEach(
        row ->
            IntStream.range(0, row.size())
                .forEach(i -> widths[i] = Math.max(widths[i], row.get(i).length())));
    return cells.stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .mapToObj(i -> row.get(i) + " ".repeat(widths[i] - row.get(i).length()))
                    .collect(joining("  "))
                    .stripTrailing())
        .toList();
  }
}
