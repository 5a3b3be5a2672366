package io.flinklookup.jobs.definition;

import io.flinklookup.connector.jdbc.Database;
import io.flinklookup.connector.kafka.Topic;
import io.flinklookup.core.catalog.Binding;
import io.flinklookup.core.catalog.BoundTable;
import io.flinklookup.core.catalog.Catalog;
import io.flinklookup.core.catalog.CatalogTable;
import io.flinklookup.core.definition.ResourceName;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.table.TableDefinition;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Where events or rows come from. */
public sealed interface SourceDefinition {
  /** What messages call it. */
  String label();

  boolean isLive();

  /**
   * Files.
   *
   * @param watch how often they are polled; null if they are read once
   */
  record Files(FileSet files, @Nullable Duration watch) implements SourceDefinition {
    @Override
    public String label() {
      return files.pattern();
    }

    @Override
    public boolean isLive() {
      return watch != null;
    }
  }

  /**
   * A resource of a catalog.
   *
   * @param watch how often new versions are looked for; null to keep to the one named
   * @param table the catalog's table that binds it; null for a table of the job's own
   */
  record Resource(
      Catalog catalog, ResourceName name, @Nullable Duration watch, @Nullable CatalogTable table)
      implements SourceDefinition {
    @Override
    public String label() {
      return name.label();
    }

    /** The table's files, as the catalog now stands. */
    public BoundTable bind(TableDefinition definition) {
      return table != null && table.binding().version() == name.version()
          ? table.bound()
          : new BoundTable(definition, Binding.of(catalog, name, definition.validity()), null);
    }

    @Override
    public boolean isLive() {
      return watch != null;
    }
  }

  /** A table or a query in a database. */
  record Jdbc(Database database) implements SourceDefinition {
    @Override
    public String label() {
      return database.label();
    }

    @Override
    public boolean isLive() {
      return false;
    }
  }

  /** A topic. */
  record Kafka(Topic topic) implements SourceDefinition {
    @Override
    public String label() {
      return "topic " + topic.name();
    }

    @Override
    public boolean isLive() {
      return true;
    }
  }
}
