package io.flinklookup.jobs.plan;

import static java.util.Objects.requireNonNull;

import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.connector.table.TableContent;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.problem.UnknownColumnsException;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.definition.Located;
import io.flinklookup.jobs.definition.LookupDefinition;
import io.flinklookup.jobs.definition.TableEntry;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Loads the tables that the steps use, each with just the columns that they take. */
final class TablePlan {
  /** A job that is already known to be wrong is not kept waiting for a larger table than this. */
  private static final long QUICK_BYTES = 32 << 20;

  private final JobDefinition job;
  private final FileCheck check;
  private final Map<TableEntry, List<DataFile>> found = new LinkedHashMap<>();
  private final Map<String, SharedTables.Lease> leases = new LinkedHashMap<>();
  private final List<String> warnings = new ArrayList<>();

  TablePlan(JobDefinition job, FileCheck check) {
    this.job = job;
    this.check = check;
    for (TableEntry entry : job.tables()) {
      check
          .list(entry.table().files(), entry.table().reading(), entry.place())
          .ifPresent(files -> found.put(entry, files));
    }
  }

  void load() {
    found.forEach(this::load);
  }

  SharedTables.Lease get(String table) {
    return requireNonNull(leases.get(table));
  }

  Map<String, SharedTables.Lease> leases() {
    return leases;
  }

  List<String> warnings() {
    return warnings;
  }

  private void load(TableEntry entry, List<DataFile> files) {
    String name = entry.table().name();
    List<Located<FieldPath>> taken =
        job.steps().stream()
            .filter(step -> step.rules().table().equals(name))
            .flatMap(step -> step.take().stream().map(LookupDefinition.Take::column))
            .toList();
    if (taken.isEmpty()) {
      warnings.add("table `" + name + "`: no step uses it, so it was not read");
      return;
    }
    if (check.mistakes().count() > 0
        && files.stream().mapToLong(DataFile::size).sum() > QUICK_BYTES) {
      return;
    }
    try {
      List<FieldPath> columns = Located.values(taken).stream().distinct().toList();
      SharedTables.Lease lease =
          SharedTables.load(new TableContent(check.storage(), entry.table(), files, columns));
      leases.put(name, lease);
      lease
          .report()
          .warnings()
          .forEach(warning -> warnings.add("table `" + name + "`: " + warning));
    } catch (UnknownColumnsException e) {
      check.blame(e, Stream.concat(entry.named().stream(), taken.stream()).toList());
    }
  }
}
