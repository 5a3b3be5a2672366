package io.flinklookup.connector.sql;

import io.flinklookup.core.catalog.BoundTable;
import io.flinklookup.core.catalog.CatalogTable;
import io.flinklookup.core.definition.ResourceName;
import org.apache.flink.table.api.ValidationException;
import org.jspecify.annotations.Nullable;

/**
 * A function's first argument: {@code [folder#]name[@version]}.
 *
 * @param version null for the one that the table is bound to
 */
record TableLiteral(String folder, String name, @Nullable Integer version) {
  static final String VARIABLE = "FLINK_LOOKUP_CATALOG";

  /** Pass the catalog that the function was registered with, if any. */
  static TableLiteral parse(String text, @Nullable String catalog) {
    int hash = text.lastIndexOf('#');
    String folder =
        hash >= 0 ? text.substring(0, hash) : catalog != null ? catalog : System.getenv(VARIABLE);
    if (folder == null) {
      throw new ValidationException(
          "This function was registered with no catalog. Write the table as '/folder/of/the/catalog#"
              + text
              + "', or set the environment variable "
              + VARIABLE
              + " for the client");
    }
    String[] parts = text.substring(hash + 1).split("@", 2);
    return new TableLiteral(
        folder, parts[0], parts.length == 1 ? null : ResourceName.version(parts[1]));
  }

  BoundTable bind(CatalogTable table) {
    return version == null ? table.bound() : table.boundTo(version);
  }
}
