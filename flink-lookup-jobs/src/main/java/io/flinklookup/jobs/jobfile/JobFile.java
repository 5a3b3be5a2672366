package io.flinklookup.jobs.jobfile;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.catalog.Catalog;
import io.flinklookup.core.step.OnError;
import io.flinklookup.core.yaml.Mistakes;
import io.flinklookup.core.yaml.Section;
import io.flinklookup.core.yaml.Setting;
import io.flinklookup.core.yaml.YamlFile;
import io.flinklookup.jobs.definition.InputDefinition;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.definition.OutputDefinition;
import io.flinklookup.jobs.definition.StepDefinition;
import io.flinklookup.jobs.definition.TableEntry;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads a job file. */
public final class JobFile {

  private JobFile() {}

  /**
   * Reads all that can be read, and adds what is wrong to the mistakes.
   *
   * @throws io.flinklookup.core.yaml.DefinitionException if the file cannot be read, or is not YAML
   */
  public static JobDefinition read(Path file, Map<String, String> environment, Mistakes mistakes) {
    Setting root = YamlFile.read(file, environment, mistakes);
    Optional<JobDefinition> job = root.section(top -> Optional.of(read(top, file, mistakes)));
    if (job.isEmpty()) {
      mistakes.requireNone();
    }
    return job.orElseThrow();
  }

  private static JobDefinition read(Section top, Path file, Mistakes mistakes) {
    String folder = requireNonNull(file.toAbsolutePath().getParent()).toString();
    String name =
        top.get("name")
            .flatMap(Setting::text)
            .orElse(file.getFileName().toString().replaceFirst("\\.\\w+$", ""));
    OnError onError = top.choice("on-error", OnError.class).orElse(OnError.REJECT);

    Optional<Catalog> catalog =
        top.get("catalog").flatMap(setting -> TableSources.catalog(setting, folder));
    // A table with mistakes keeps its name, so that its steps are not blamed as well.
    Map<String, Optional<TableEntry>> tables = new LinkedHashMap<>();
    for (Setting table : top.entries("tables")) {
      tables.put(
          table.name(),
          ifFaultless(
              mistakes,
              () -> table.section(s -> TableSources.read(s, folder, catalog, top.has("catalog")))));
    }
    Optional<Setting> inputSetting =
        top.require("input", "the events to enrich, as `input: {path: events.jsonl}`");
    Optional<InputDefinition> input =
        ifFaultless(
            mistakes,
            () ->
                inputSetting.flatMap(
                    setting -> setting.section(s -> InputSection.read(s, folder))));
    boolean mayHaveTime = input.map(found -> found.time() != null).orElse(true);

    boolean lacksDelay =
        input.filter(found -> found.source().isLive() && found.delay() == null).isPresent();
    var known = new KnownTables(tables, catalog, top.has("catalog") && catalog.isEmpty());
    List<StepDefinition> steps =
        StepList.read(top.items("steps"), new StepScope(known, mayHaveTime, lacksDelay, onError));
    // What the input must hold depends on what every step writes.
    boolean stepsWhole = steps.size() == top.items("steps").size();
    Optional<OutputDefinition> output =
        top.require("output", "the folder for the results, as `output: {path: out}`")
            .flatMap(setting -> setting.section(s -> OutputSection.read(s, folder)));
    var job =
        new JobDefinition(
            name,
            catalog.orElse(null),
            known.all(),
            stepsWhole ? input.orElse(null) : null,
            steps,
            output.orElse(null),
            onError,
            FlinkSection.read(top.entries("flink"), ""));
    if (job.isContinuous() && FlinkSection.isBatch(job.flink())) {
      top.get("flink")
          .orElseThrow()
          .refuseKey(
              "BATCH mode takes no checkpoints, which a job needs to watch its input, or to read or write Kafka; remove `execution.runtime-mode`");
    }
    return job;
  }

  private static <T> Optional<T> ifFaultless(Mistakes mistakes, Supplier<Optional<T>> reader) {
    int before = mistakes.count();
    return reader.get().filter(unused -> mistakes.count() == before);
  }
}
