package io.flinklookup.jobs.definition;

import io.flinklookup.connector.jdbc.DatabaseContent;
import io.flinklookup.core.catalog.CatalogTable;
import io.flinklookup.core.definition.LiveDefinition;
import io.flinklookup.core.definition.Located;
import io.flinklookup.core.definition.ResourceTable;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.live.SourcedRows;
import io.flinklookup.core.loaded.Row;
import io.flinklookup.core.row.RowView;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.yaml.Place;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table of the job.
 *
 * @param live null for a table that is loaded once
 * @param place that of its source
 * @param named the columns that its own settings name
 */
public record TableEntry(
    TableDefinition table,
    SourceDefinition source,
    @Nullable LiveDefinition live,
    Place place,
    List<Located<FieldPath>> named) {
  /** A table of the catalog, which the job names at this place. */
  public static TableEntry of(CatalogTable table, Place place) {
    ResourceTable bound = table.definition();
    return new TableEntry(
        bound.table(),
        new SourceDefinition.Resource(
            table.binding().catalog(), bound.resource(), bound.watch(), table),
        bound.settings().live(),
        place,
        List.of());
  }

  /** A table of the catalog at this version, even if it is watched. */
  public static TableEntry pinned(CatalogTable table, int version) {
    return new TableEntry(
        table.definition().table(),
        new SourceDefinition.Resource(
            table.binding().catalog(), table.definition().resource().at(version), null, table),
        null,
        new Place("table `" + table.name() + "`", 0, 0),
        List.of());
  }

  /** Whether lookups ask its database as the job runs. */
  public boolean isAsked() {
    return source instanceof SourceDefinition.Jdbc jdbc && !jdbc.database().isLoadedOnce();
  }

  /** How its rows are read. */
  public RowView<?> rows() {
    return source instanceof SourceDefinition.Jdbc jdbc
        ? DatabaseContent.rowsOf(jdbc.database())
        : live == null ? new Row.View() : new SourcedRows(null, false);
  }
}
