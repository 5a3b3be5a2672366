package io.flinklookup.jobs.cli;

import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.catalog.Catalog;
import io.flinklookup.core.file.FileSet;
import picocli.CommandLine.Option;

/** The catalog that a command works on. */
@SuppressWarnings("NullAway.Init") // Picocli sets the field.
final class CatalogOption {
  @Option(
      names = "--catalog",
      required = true,
      paramLabel = "DIR",
      description = "The catalog's folder.")
  private String folder;

  static Catalog open(String folder) {
    return Catalog.open(new FlinkStorage(), FileSet.fromHere(folder));
  }

  Catalog open() {
    return open(folder);
  }

  String folder() {
    return FileSet.fromHere(folder);
  }
}
