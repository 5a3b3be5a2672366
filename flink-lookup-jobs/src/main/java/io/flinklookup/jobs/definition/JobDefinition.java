package io.flinklookup.jobs.definition;

import io.flinklookup.core.catalog.Catalog;
import io.flinklookup.core.definition.LiveDefinition;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.step.OnError;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A job file. While the file has mistakes, the parts that they spoil are left out.
 *
 * @param tables its own, and those of the catalog that its steps name
 * @param flink Flink's own options
 */
public record JobDefinition(
    String name,
    @Nullable Catalog catalog,
    List<TableEntry> tables,
    @Nullable InputDefinition input,
    List<StepDefinition> steps,
    @Nullable OutputDefinition output,
    OnError onError,
    Map<String, String> flink) {
  /** Whether its results show checkpoint by checkpoint, and not all at once at its end. */
  public boolean isContinuous() {
    return (input != null && input.source().isLive()) || (output != null && output.topic() != null);
  }

  public <S extends StepDefinition> List<S> steps(Class<S> kind) {
    return steps.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** Whether any live table has settings that pass the test. */
  public boolean anyLiveTable(Predicate<LiveDefinition> test) {
    return tables.stream().anyMatch(table -> table.live() != null && test.test(table.live()));
  }

  /** The files of its input and of its tables. */
  public List<FileSet> fileSets() {
    return Stream.concat(
            Stream.ofNullable(input).map(InputDefinition::source),
            tables.stream().map(TableEntry::source))
        .flatMap(
            source ->
                source instanceof SourceDefinition.Files files
                    ? Stream.of(files.files())
                    : Stream.empty())
        .toList();
  }

  public Optional<TableEntry> table(String name) {
    return tables.stream().filter(entry -> entry.table().name().equals(name)).findFirst();
  }

  public JobDefinition with(List<TableEntry> otherTables, List<StepDefinition> otherSteps) {
    return new JobDefinition(name, catalog, otherTables, input, otherSteps, output, onError, flink);
  }

  public JobDefinition with(InputDefinition other) {
    return new JobDefinition(name, catalog, tables, other, steps, output, onError, flink);
  }
}
