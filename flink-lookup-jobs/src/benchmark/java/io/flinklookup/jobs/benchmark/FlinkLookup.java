package io.flinklookup.jobs.benchmark;

import static io.flinklookup.jobs.benchmark.Folders.quoted;
import static java.util.stream.Collectors.joining;

import io.flinklookup.core.problem.Wording;
import io.flinklookup.jobs.benchmark.Scenario.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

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
          %s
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
                scenario.readsKafka()
                    ? "kafka: {bootstrap-servers: '%s', topic: events}".formatted(folders.brokers())
                    : "path: " + quoted(scenario.events().in(folders.data())),
                scenario.events().layout().timePath,
                scenario.steps().stream().map(FlinkLookup::lookup).collect(joining())
                    + scenario.last().yaml,
                quoted(folders.output()));
    Path file = Files.writeString(folders.jobs().resolve("job.yaml"), job);
    return List.of(launcher.toString(), "run", file.toString(), "--parallelism", "2");
  }

  /** A job on Kafka never ends, so it is killed once it has committed a line for every event. */
  @Override
  public int await(Process process, Scenario scenario, Folders folders)
      throws IOException, InterruptedException {
    Set<Path> counted = new HashSet<>();
    long lines = 0;
    while (scenario.readsKafka() && !process.waitFor(50, TimeUnit.MILLISECONDS)) {
      for (Path part : Checksum.results(folders.output())) {
        if (counted.add(part)) {
          try (Stream<String> all = Files.lines(part)) {
            lines += all.count();
          }
        }
      }
      if (lines >= scenario.events().events()) {
        process.destroyForcibly().waitFor();
        return 0;
      }
    }
    return process.waitFor();
  }

  private static String table(TableFile table, Folders folders) {
    return """
        %s:
          path: %s
          key: %s
          history: %s
          effective: valid_from
        """
        .formatted(table.name(), quoted(table.in(folders.data())), table.key(), table.history())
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
