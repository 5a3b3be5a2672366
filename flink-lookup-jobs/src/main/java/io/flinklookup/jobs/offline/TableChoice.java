package io.flinklookup.jobs.offline;

import io.flinklookup.core.catalog.Catalog;
import io.flinklookup.core.problem.UnknownNameException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.jobs.definition.JobDefinition;
import io.flinklookup.jobs.definition.TableEntry;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables that a question can name.
 *
 * @param job null if there is only a catalog
 */
public record TableChoice(@Nullable JobDefinition job, @Nullable Catalog catalog) {
  /** The job's own first. */
  public List<String> names() {
    return Stream.concat(
            Stream.ofNullable(job)
                .flatMap(found -> found.tables().stream())
                .map(entry -> entry.table().name()),
            Stream.ofNullable(catalog).flatMap(found -> found.tables().names().stream()))
        .distinct()
        .toList();
  }

  /**
   * The job's table of that name, or else the catalog's as it is bound. Throws {@link
   * UnknownNameException} if there is neither.
   */
  public TableEntry table(String name) {
    return Optional.ofNullable(job)
        .flatMap(found -> found.table(name))
        .or(
            () ->
                Optional.ofNullable(catalog)
                    .flatMap(found -> found.tables().find(name))
                    .map(stored -> TableEntry.pinned(stored, stored.binding().version())))
        .orElseThrow(
            () ->
                new UnknownNameException(
                    "there is no table " + Wording.quote(name) + Wording.suggest(name, names())));
  }
}
