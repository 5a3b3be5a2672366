package io.flinklookup.connector.datastream;

import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.connector.table.CatalogContent;
import io.flinklookup.core.catalog.Catalog;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.json.FieldPath;
import java.util.Arrays;
import java.util.List;

/**
 * A named table of a catalog, at the version that it is bound to when the lookup is made. A
 * restored job keeps the version that it had, if the environment has a folder for checkpoints. It
 * does not follow new uploads.
 */
public final class StoredTable extends WholeTables {
  private final String catalog;
  private final String name;
  private final List<FieldPath> columns;
  private final boolean reload;

  StoredTable(String catalog, String name, List<FieldPath> columns, boolean reload) {
    this.catalog = catalog;
    this.name = name;
    this.columns = columns;
    this.reload = reload;
  }

  /** The columns that rows offer. Required: only these are kept in memory. */
  public StoredTable take(String... names) {
    return new StoredTable(catalog, name, Arrays.stream(names).map(FieldPath::of).toList(), reload);
  }

  /** Has a restored job take the version that is now bound, in place of the one that it had. */
  public StoredTable reloadOnRestore() {
    return new StoredTable(catalog, name, columns, true);
  }

  @Override
  List<List<Part>> chains() {
    return List.of(
        List.of(
            new Part(
                () ->
                    new CatalogContent(
                        Catalog.open(new FlinkStorage(), FileSet.fromHere(catalog))
                            .tables()
                            .get(name)
                            .bound(),
                        columns,
                        false),
                reload)));
  }
}
