package io.flinklookup.connector.sql;

/**
 * {@code LOOKUP_HASH_MAP(table, key..., column)}: the column in the newest data. It is null on a
 * miss.
 */
public final class LookupHashMap extends CatalogLookup {
  private static final long serialVersionUID = 1L;

  /** For {@code CREATE FUNCTION}: calls name the catalog, or else the client's environment does. */
  public LookupHashMap() {
    super(Form.LOOKUP_HASH_MAP, null);
  }

  /** Pass the catalog's folder. */
  public LookupHashMap(String catalog) {
    super(Form.LOOKUP_HASH_MAP, catalog);
  }
}
