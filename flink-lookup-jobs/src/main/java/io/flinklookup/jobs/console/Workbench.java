package io.flinklookup.jobs.console;

import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.catalog.Catalog;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.yaml.Mistakes;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.jobfile.JobFile;
import io.flinklookup.jobs.offline.TableChoice;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * All that the console may read: one job's files, and one catalog. Both are read anew for each
 * request.
 */
public final class Workbench {
  private final @Nullable Path jobFile;
  private final @Nullable String catalogFolder;
  private @Nullable AutoCloseable latest;

  /** The catalog's folder need not hold one yet. */
  public Workbench(@Nullable Path jobFile, @Nullable String catalogFolder) {
    this.jobFile = jobFile;
    this.catalogFolder = catalogFolder;
  }

  @Nullable Path jobFile() {
    return jobFile;
  }

  @Nullable String catalogFolder() {
    return catalogFolder;
  }

  String requireCatalogFolder() {
    if (catalogFolder == null) {
      throw new InputException("this console has no catalog; start it with --catalog DIR");
    }
    return catalogFolder;
  }

  Catalog catalog() {
    return Catalog.open(new FlinkStorage(), requireCatalogFolder());
  }

  TableChoice tables() {
    var mistakes = new Mistakes();
    JobDefinition job = jobFile == null ? null : JobFile.read(jobFile, System.getenv(), mistakes);
    mistakes.requireNone();
    return new TableChoice(
        job,
        catalogFolder != null && new Catalog(new FlinkStorage(), catalogFolder).exists()
            ? catalog()
            : null);
  }

  /**
   * Keeps the tables of the latest question in memory, since the next is most likely about the
   * same.
   */
  synchronized void keep(@Nullable AutoCloseable tables) {
    org.apache.flink.util.IOUtils.closeQuietly(latest);
    latest = tables;
  }
}
