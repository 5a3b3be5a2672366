package io.flinklookup.jobs.jobfile;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.step.OnError;
import io.flinklookup.jobs.definition.InputDefinition;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.definition.OutputDefinition;
import io.flinklookup.jobs.definition.StepDefinition;
import io.flinklookup.jobs.definition.TableEntry;
import io.flinklookup.jobs.yaml.JobFileException;
import io.flinklookup.jobs.yaml.Mistakes;
import io.flinklookup.jobs.yaml.Section;
import io.flinklookup.jobs.yaml.Setting;
import io.flinklookup.jobs.yaml.YamlFile;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads a job file. */
public final class JobFile {
  private static final int MAX_BYTES = 1 << 20;

  private JobFile() {}

  /**
   * Reads all that can be read, and adds what is wrong to the mistakes.
   *
   * @throws JobFileException if the file cannot be read, or is not YAML
   */
  public static JobDefinition read(Path file, Map<String, String> environment, Mistakes mistakes) {
    Setting root = new YamlFile(file.toString(), environment, mistakes).parse(textOf(file));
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

    // A table with mistakes keeps its name, so that its steps are not blamed as well.
    Map<String, Optional<TableEntry>> tables = new LinkedHashMap<>();
    for (Setting table : top.entries("tables")) {
      tables.put(
          table.name(),
          ifFaultless(mistakes, () -> table.section(s -> TableSection.read(s, folder))));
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
    List<StepDefinition> steps =
        StepList.read(top.items("steps"), new StepScope(tables, mayHaveTime, lacksDelay, onError));
    // What the input must hold depends on what every step writes.
    boolean stepsWhole = steps.size() == top.items("steps").size();
    Optional<OutputDefinition> output =
        top.require("output", "the folder for the results, as `output: {path: out}`")
            .flatMap(setting -> setting.section(s -> OutputSection.read(s, folder)));
    return new JobDefinition(
        name,
        tables.values().stream().flatMap(Optional::stream).toList(),
        stepsWhole ? input.orElse(null) : null,
        steps,
        output.orElse(null),
        onError,
        FlinkSection.read(top.entries("flink"), ""));
  }

  private static <T> Optional<T> ifFaultless(Mistakes mistakes, Supplier<Optional<T>> reader) {
    int before = mistakes.count();
    return reader.get().filter(unused -> mistakes.count() == before);
  }

  private static String textOf(Path file) {
    try {
      if (Files.size(file) > MAX_BYTES) {
        throw new JobFileException(
            List.of(file + ": a job file may hold at most 1 MB; is this a data file?"));
      }
      return Files.readString(file);
    } catch (CharacterCodingException e) {
      throw new JobFileException(List.of(file + ": not valid UTF-8; save the job file as UTF-8"));
    } catch (IOException e) {
      throw new JobFileException(InputException.at(file.toString(), e));
    }
  }
}
