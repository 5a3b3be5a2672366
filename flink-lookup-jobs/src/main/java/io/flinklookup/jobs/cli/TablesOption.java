package io.flinklookup.jobs.cli;

import io.flinklookup.core.catalog.Catalog;
import io.flinklookup.core.yaml.DefinitionException;
import io.flinklookup.core.yaml.Mistakes;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.jobfile.JobFile;
import io.flinklookup.jobs.offline.TableChoice;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a command finds its tables: in a job, or in a catalog. */
final class TablesOption {
  @Option(
      names = "--job",
      paramLabel = "JOB",
      description = "A job file, with its tables and its catalog.")
  private @Nullable Path jobFile;

  @Option(names = "--catalog", paramLabel = "DIR", description = "A catalog's folder.")
  private @Nullable String folder;

  private @Nullable JobDefinition job;

  Optional<JobDefinition> job() {
    if (jobFile == null && folder == null) {
      throw new DefinitionException("say where the tables are, with --job or --catalog");
    }
    if (job == null && jobFile != null) {
      var mistakes = new Mistakes();
      job = JobFile.read(jobFile, System.getenv(), mistakes);
      mistakes.requireNone();
    }
    return Optional.ofNullable(job);
  }

  /** The one that was named, or else the job's. */
  Optional<Catalog> catalog() {
    return folder != null
        ? Optional.of(CatalogOption.open(folder))
        : job().map(JobDefinition::catalog);
  }

  TableChoice choice() {
    return new TableChoice(job().orElse(null), catalog().orElse(null));
  }

  @Nullable Path jobFile() {
    return jobFile;
  }

  /** Null unless one was named. */
  @Nullable String catalogFolder() {
    return folder;
  }
}
