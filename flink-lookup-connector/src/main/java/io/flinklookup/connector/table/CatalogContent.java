package io.flinklookup.connector.table;

import com.fasterxml.jackson.databind.JsonNode;
import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.bytes.Stored;
import io.flinklookup.core.catalog.Binding;
import io.flinklookup.core.catalog.BoundTable;
import io.flinklookup.core.catalog.Catalog;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.json.Json;
import io.flinklookup.core.json.JsonValue;
import io.flinklookup.core.loaded.LoadedTable;
import io.flinklookup.core.program.Trees;
import io.flinklookup.core.table.TableDefinition;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table in a catalog, whose versions never change and so need no copy.
 *
 * @param restored whether a savepoint named it, so that its files are checked before an index
 *     answers for them
 */
public record CatalogContent(
    BoundTable table, List<FieldPath> columns, boolean restored, boolean newestOnly)
    implements TableContent {
  static final int FORMAT = 2;

  public CatalogContent(BoundTable table, List<FieldPath> columns, boolean restored) {
    this(table, columns, restored, false);
  }

  /** Pass the job's catalog, if it has one: the folder may have moved. */
  static CatalogContent restore(
      TableDefinition definition,
      List<FieldPath> columns,
      byte[] identity,
      @Nullable Catalog catalog)
      throws IOException {
    JsonNode json =
        Trees.of(
            new JsonValue(
                Slice.of(Stored.readBytes(Stored.read(FORMAT, "table versions", identity)))));
    Binding binding =
        Binding.read(
            catalog != null
                ? catalog
                : new Catalog(new FlinkStorage(), json.required("catalog").asText()),
            json);
    return new CatalogContent(new BoundTable(definition, binding, null), columns, true);
  }

  @Override
  public TableDefinition definition() {
    return table.definition();
  }

  @Override
  public LoadedTable load(long budget) {
    if (restored && table.index() != null) {
      table.binding().verify();
    }
    return newestOnly ? table.loadNewest(columns, budget) : table.load(columns, budget);
  }

  @Override
  public TableContent keptIn(TableCopies copies) {
    return this;
  }

  @Override
  public byte[] identity() throws IOException {
    String json =
        Json.prettyObject(
            fields -> {
              fields.writeStringField("catalog", table.binding().catalog().folder());
              table.binding().writeFields(fields);
            });
    return Stored.write(FORMAT, out -> Stored.writeBytes(Slice.of(json), out));
  }
}
