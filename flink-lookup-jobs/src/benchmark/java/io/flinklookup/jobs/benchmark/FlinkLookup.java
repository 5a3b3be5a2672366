package io.flinklookup.jobs.benchmark;

import static io.flinklookup.jobs.benchmark.Folders.quoted;
import static java.util.stream.Collectors.joining;

import io.flinklookup.core.problem.Wording;
import io.flinklookup.jobs.benchmark.Scenario.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The product, run as a user runs it: the launcher and a job file with no tuning. */
record FlinkLookup(Path launcher) implements Contestant {
  static final String NAME = "flink-lookup";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public List<String> prepare(Scenario scenario, Folders folders) throws IOException {
    String job =
        """
        name: %s
        tables:
        %sinput:
          path: %s
          time: %s
        steps:
        %soutput:
          path: %s
          format: jsonl
        """
            .formatted(
                scenario.name(),
                scenario.steps().stream()
                    .map(step -> table(step.table(), folders) + live(step.placement()))
                    .collect(joining()),
                quoted(scenario.events().in(folders.data())),
                scenario.events().layout().timePath,
                scenario.steps().stream().map(FlinkLookup::lookup).collect(joining()),
                quoted(folders.output()));
    Path file = Files.writeString(folders.jobs().resolve("job.yaml"), job);
    return List.of(launcher.toString(), "run", file.toString(), "--parallelism", "2");
  }

  private static String table(TableFile table, Folders folders) {
    return """
        %s:
          path: %s
          key: %s
          history: changes
          effective: valid_from
        """
        .formatted(table.name(), quoted(table.in(folders.data())), table.key())
        .indent(2);
  }

  private static String live(Scenario.Placement placement) {
    return placement == Scenario.Placement.LOADED
        ? ""
        : "watch: 1s\ndelay: 0s\nplacement: %s".formatted(Wording.label(placement)).indent(4);
  }

  private static String lookup(Step step) {
    List<Column> columns = step.table().columns();
    String take = columns.stream().map(Column::name).collect(joining(", "));
    String fallback =
        columns.stream()
            .map(column -> column.name() + ": " + column.fallback())
            .collect(joining(", "));
    String onMiss =
        switch (step.misses()) {
          case WARN -> "";
          case COUNT -> ", warn: false";
          case FALL_BACK -> ", fallback: {" + fallback + "}";
        };
    return "  - lookup: {table: %s, key: %s, take: [%s]%s}\n"
        .formatted(step.table().name(), step.keyPath(), take, onMiss);
  }
}
