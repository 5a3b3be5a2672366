package io.flinklookup.jobs.plan;

import static java.util.Objects.requireNonNull;

import io.flinklookup.connector.jdbc.DatabaseContent;
import io.flinklookup.connector.table.CatalogContent;
import io.flinklookup.connector.table.FileContent;
import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.connector.table.TableContent;
import io.flinklookup.connector.table.TableCopies;
import io.flinklookup.core.definition.Located;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.UnknownColumnsException;
import io.flinklookup.core.time.Times;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.definition.JqDefinition;
import io.flinklookup.jobs.definition.LookupDefinition;
import io.flinklookup.jobs.definition.SourceDefinition;
import io.flinklookup.jobs.definition.TableEntry;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads the tables that the steps use, each with just the columns that they take, and checks the
 * live ones.
 */
final class TablePlan {
  /** A job that is already known to be wrong is not kept waiting for a larger table than this. */
  private static final long QUICK_BYTES = 32 << 20;

  private final JobDefinition job;
  private final FileCheck check;
  private final long start = Times.of(Instant.now().truncatedTo(ChronoUnit.MILLIS));
  private final Map<String, Function<List<FieldPath>, TableContent>> found = new HashMap<>();
  private final Map<String, SharedTables.Lease> leases = new LinkedHashMap<>();
  private final Map<String, LivePlan> live = new HashMap<>();
  private final Map<String, DatabaseContent> asked = new HashMap<>();

  /** The column that each table passes on in chains. */
  private final Map<String, FieldPath> values = new HashMap<>();

  TablePlan(JobDefinition job, FileCheck check) {
    this.job = job;
    this.check = check;
    for (TableEntry entry : job.tables()) {
      if (entry.live() == null) {
        restored(entry)
            .filter(unused -> !entry.isAsked())
            .or(() -> locate(entry))
            .ifPresent(content -> found.put(entry.table().name(), content));
      }
    }
  }

  long start() {
    return start;
  }

  void load() {
    job.tables().forEach(this::load);
  }

  Map<String, SharedTables.Lease> leases() {
    return leases;
  }

  @Nullable LivePlan live(String table) {
    return live.get(table);
  }

  /** Null unless it is a database that lookups ask. */
  @Nullable DatabaseContent asked(String table) {
    return asked.get(table);
  }

  /** The column that it passes on in a chain. */
  FieldPath value(String table) {
    return requireNonNull(values.get(table));
  }

  /**
   * What the step asks of the table: the taken columns at the end of a chain, and its value before
   * that.
   */
  List<Located<FieldPath>> columnsOf(LookupDefinition step, String table) {
    List<Located<FieldPath>> columns = new ArrayList<>();
    for (List<String> chain : step.tables().value()) {
      if (chain.get(chain.size() - 1).equals(table)) {
        step.take().forEach(take -> columns.add(take.column()));
      }
      if (chain.subList(0, chain.size() - 1).contains(table)) {
        try {
          columns.add(
              new Located<>(
                  values.computeIfAbsent(table, name -> valueOf(job.table(name).orElseThrow())),
                  step.tables().place()));
        } catch (BadValueException e) {
          check.mistakes().add(step.tables().place(), e.reason());
        }
      }
    }
    return columns;
  }

  /** A job that carries on goes by the files that it had. */
  private FieldPath valueOf(TableEntry entry) {
    return entry.live() == null
            && restored(entry).map(content -> content.apply(List.of())).orElse(null)
                instanceof FileContent kept
        ? TableColumns.valueOf(entry, TableColumns.sample(entry.table(), kept.files()))
        : TableColumns.valueOf(entry);
  }

  private Optional<Function<List<FieldPath>, TableContent>> locate(TableEntry entry) {
    if (entry.source() instanceof SourceDefinition.Jdbc jdbc) {
      return Optional.of(columns -> new DatabaseContent(jdbc.database(), entry.table(), columns));
    }
    if (entry.source() instanceof SourceDefinition.Files files) {
      return check
          .list(files, entry.table().reading(), entry.place())
          .map(
              listed ->
                  columns -> new FileContent(check.storage(), entry.table(), listed, columns));
    }
    return check
        .bind((SourceDefinition.Resource) entry.source(), entry)
        .map(bound -> columns -> new CatalogContent(bound, columns, false));
  }

  private Optional<Function<List<FieldPath>, TableContent>> restored(TableEntry entry) {
    Start how = check.start();
    return how.resumed() && !how.reloadTables() && how.copies() != null
        ? how.copies()
            .last(entry.table().name())
            .map(identity -> columns -> restore(entry, columns, identity))
        : Optional.empty();
  }

  private TableContent restore(TableEntry entry, List<FieldPath> columns, byte[] identity) {
    try {
      TableContent content =
          TableContent.restore(
              entry.table(), columns, identity, job.catalog(), check.start().copies());
      // Where the catalog's table is still bound so, its index serves.
      return content instanceof CatalogContent kept
              && entry.source() instanceof SourceDefinition.Resource resource
              && resource.table() != null
              && resource.table().binding().equals(kept.table().binding())
          ? new CatalogContent(resource.table().bound(), columns, true)
          : content;
    } catch (IOException e) {
      throw InputException.at("table `" + entry.table().name() + "`", e);
    }
  }

  private boolean isWorthLoading(TableContent content) {
    return check.mistakes().count() == 0
        || !(content instanceof FileContent files)
        || files.files().stream().mapToLong(DataFile::size).sum() <= QUICK_BYTES;
  }

  private void load(TableEntry entry) {
    String name = entry.table().name();
    List<Located<FieldPath>> taken = new ArrayList<>();
    job.steps(LookupDefinition.class).forEach(step -> taken.addAll(columnsOf(step, name)));
    if (entry.live() == null) {
      job.steps(JqDefinition.class).forEach(step -> taken.addAll(step.columnsOf(name)));
    }
    if (taken.isEmpty()) {
      check.warn(entry, "no step uses it, so it was not read");
      return;
    }
    List<FieldPath> columns = Located.values(taken).stream().distinct().toList();
    TableContent content = found.containsKey(name) ? found.get(name).apply(columns) : null;
    try {
      if (entry.live() != null) {
        live.put(name, LivePlan.of(entry, entry.live(), columns, check));
      } else if (content instanceof DatabaseContent database
          && (entry.isAsked() || check.mistakes().count() > 0)) {
        database.check();
        asked.put(name, database);
      } else if (content != null && isWorthLoading(content)) {
        if (content instanceof DatabaseContent database) {
          database.check();
        }
        TableCopies copies = check.start().copies();
        SharedTables.Lease lease =
            check.start().offline()
                ? SharedTables.share(content)
                : SharedTables.load(copies == null ? content : copies.steady(content));
        leases.put(name, lease);
        lease.report().warnings().forEach(warning -> check.warn(entry, warning));
      }
    } catch (UnknownColumnsException e) {
      check.blame(e, Stream.concat(entry.named().stream(), taken.stream()).toList());
    }
  }
}
