package io.flinklookup.jobs.plan;

import io.flinklookup.connector.kafka.KafkaTable;
import io.flinklookup.connector.live.LiveRules;
import io.flinklookup.connector.source.TableSource;
import io.flinklookup.core.catalog.Binding;
import io.flinklookup.core.catalog.BoundTable;
import io.flinklookup.core.catalog.ResourceVersion;
import io.flinklookup.core.definition.LiveDefinition;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.Sha256;
import io.flinklookup.core.hold.HeldEvents;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.UnknownColumnsException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.resolver.Direction;
import io.flinklookup.core.resolver.LookupTime;
import io.flinklookup.core.row.RowDecoder;
import io.flinklookup.core.step.LookupRules;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.time.Times;
import io.flinklookup.core.watch.ResourceWatch;
import io.flinklookup.core.watch.TableWatch;
import io.flinklookup.jobs.definition.SourceDefinition;
import io.flinklookup.jobs.definition.TableEntry;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A live table, checked against what its source holds now.
 *
 * @param asFound each column that a step takes, as the source spells it
 */
record LivePlan(TableEntry entry, LiveDefinition live, Map<FieldPath, FieldPath> asFound) {
  static LivePlan of(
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
    Map<FieldPath, FieldPath> asFound = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      asFound.put(columns.get(i), found.get(i));
    }
    return new LivePlan(entry, live, asFound);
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

  /** Pass the columns that the step takes, and the time at which the job is made. */
  JobPlan.Live bind(
      LookupRules step, List<FieldPath> columns, InputPlan input, long start, boolean offline) {
    TableDefinition table = entry.table();
    LiveSource source = LiveSource.of(entry, columns, start, offline);
    long ahead = step.options().reach();
    return new JobPlan.Live(
        new TableSource(
            source.readers(),
            step.step(),
            shape(columns),
            input.isLive() ? null : end(step, input, start, source)),
        new LiveRules(
            table.name(),
            table.validity().history(),
            table.matching(),
            source.rows(),
            live.maxWait().plus(source.lag()).plusNanos(ahead),
            live.stale(),
            input.isLive() ? live.retention() : null,
            HeldEvents.DEFAULT_HEAP_BYTES),
        source.rows(),
        live.keyed());
  }

  /**
   * Events are no younger than their files. A table that would take longer than max-wait to get
   * there is not waited for.
   */
  private TableSource.End end(LookupRules step, InputPlan input, long start, LiveSource source) {
    long written =
        Times.ofMillis(
            input.files().files().stream().mapToLong(DataFile::modified).max().orElse(0));
    long through;
    if (step.options().time() instanceof LookupTime.Fixed fixed) {
      through = fixed.instant();
    } else if (step.options().time() instanceof LookupTime.Newest) {
      through = start;
    } else {
      through = Times.plus(Math.min(start, written), step.options().offset());
    }
    through =
        step.options().direction() == Direction.BACKWARD
            ? through
            : step.options().lastInstantNeeded(through);
    Instant due = Times.toInstant(through).plus(source.delay());
    Instant limit = Times.toInstant(start).plus(live.maxWait());
    return new TableSource.End(
        through, due.isAfter(limit) ? 0 : limit.plus(source.lag()).toEpochMilli());
  }

  /** All that the stored rows depend on. */
  private String shape(List<FieldPath> columns) {
    TableDefinition table = entry.table();
    return "source: %s, key: %s, take: %s, history: %s by %s, types: %s, placement: %s"
            .formatted(
                table.source(),
                table.key(),
                columns,
                Wording.label(table.validity().history()),
                table.validity().fields(),
                table.schema().columns().stream()
                    .map(column -> column.path() + " " + Wording.label(column.type()))
                    .toList(),
                live.keyed() ? "keyed" : "broadcast")
        + (table.unfold() == null ? "" : ", unfold: " + Sha256.of(table.unfold()))
        + (table.matching().isPlain() ? "" : ", " + table.matching())
        + (table.reading().map() == null ? "" : ", " + table.reading().map());
  }
}
