package io.flinklookup.jobs.plan;

import io.flinklookup.connector.kafka.KafkaTable;
import io.flinklookup.core.catalog.Binding;
import io.flinklookup.core.catalog.BoundTable;
import io.flinklookup.core.catalog.ResourceVersion;
import io.flinklookup.core.definition.LiveDefinition;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.UnknownColumnsException;
import io.flinklookup.core.row.RowDecoder;
import io.flinklookup.core.time.Times;
import io.flinklookup.core.watch.ResourceWatch;
import io.flinklookup.core.watch.TableWatch;
import io.flinklookup.jobs.definition.SourceDefinition;
import io.flinklookup.jobs.definition.TableEntry;
import java.util.List;

/** Checks a live table against what its source holds now. */
final class LiveSample {
  private LiveSample() {}

  /** The columns as the source spells them. */
  static List<FieldPath> columnsAsFound(
      TableEntry entry, LiveDefinition live, List<FieldPath> columns, FileCheck check) {
    List<FieldPath> found = columns;
    if (entry.source() instanceof SourceDefinition.Files files) {
      found =
          check
              .list(files, entry.table().reading(), entry.place())
              .map(
                  listed ->
                      sampleFiles(
                          entry,
                          live,
                          listed.stream()
                              .filter(
                                  file ->
                                      TableWatch.holdsRows(file, entry.table(), check.storage()))
                              .toList(),
                          columns,
                          check))
              .orElse(columns);
    } else if (entry.source() instanceof SourceDefinition.Resource resource) {
      found =
          check
              .bind(resource, entry)
              .map(bound -> sampleResource(entry, live, bound, columns, check))
              .orElse(columns);
    } else if (entry.source() instanceof SourceDefinition.Kafka kafka
        && check.reach(kafka.topic(), entry.place())) {
      try {
        found =
            new KafkaTable(kafka.topic(), entry.table(), columns, live.delayOrZero())
                .sampleColumns();
      } catch (UnknownColumnsException e) {
        e.unknown()
            .forEach(column -> check.warn(entry, "in its first records, " + e.describe(column)));
      }
    }
    return found;
  }

  /**
   * Reads the newest files until all columns have shown. It fails only if the job could refuse them
   * all.
   */
  private static List<FieldPath> sampleFiles(
      TableEntry entry,
      LiveDefinition live,
      List<DataFile> files,
      List<FieldPath> columns,
      FileCheck check) {
    if (files.isEmpty()) {
      if (!check.start().resumed()) {
        check.warn(entry, "no files are there yet, so lookups miss until one comes");
      }
      return columns;
    }
    boolean dated = files.stream().anyMatch(entry.table().validity()::isDated);
    if (dated && live.delay() == null) {
      check.mistakes().add(entry.place(), TableWatch.NEEDS_DELAY);
    } else if (!dated && files.size() > 1) {
      check
          .mistakes()
          .add(
              entry.place(),
              "these files have no dates in their names, so nothing says which snapshot is the newest; date them, or name one file");
    }
    var rows = new RowDecoder(entry.table(), columns);
    InputException first = null;
    for (int i = files.size() - 1; i >= 0; i--) {
      try {
        rows.read(
            check.storage(),
            files.get(i),
            dated ? entry.table().validity().effectiveOf(files.get(i)) : Times.ALWAYS,
            (key, version, position) -> {});
        if (rows.rows() > 0) {
          rows.requireColumns();
          return rows.columnsAsFound();
        }
      } catch (InputException e) {
        first = first == null ? e : first;
      }
    }
    if (first != null) {
      throw first;
    }
    return columns;
  }

  /** The version at which the table starts must be good. */
  private static List<FieldPath> sampleResource(
      TableEntry entry,
      LiveDefinition live,
      BoundTable bound,
      List<FieldPath> columns,
      FileCheck check) {
    Binding binding = bound.binding();
    List<ResourceVersion> versions = binding.versions();
    if (versions.stream()
        .anyMatch(version -> ResourceWatch.lacksDelay(version, entry.table(), live))) {
      check.mistakes().add(entry.place(), ResourceWatch.NEEDS_DELAY);
    }
    var rows = new RowDecoder(entry.table(), columns);
    ResourceVersion last = versions.get(versions.size() - 1);
    try {
      for (DataFile file :
          Binding.filesOf(
              binding.catalog().resources(), last, binding.path(), entry.table().validity())) {
        rows.read(check.storage(), file, last.effective(), (key, version, position) -> {});
      }
      rows.requireColumns();
    } catch (InputException e) {
      if (!check.start().resumed()) {
        throw e;
      }
    }
    return rows.columnsAsFound();
  }
}
