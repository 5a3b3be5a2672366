package io.flinklookup.connector.sql;

/**
 * {@code LOOKUP_ROW(table, key...)}: all columns in the newest data, as a ROW. It is null on a
 * miss.
 */
public final class LookupRow extends CatalogLookup {
  private static final long serialVersionUID = 1L;

  /** For {@code CREATE FUNCTION}: calls name the catalog, or else the client's environment does. */
  public LookupRow() {
    super(Form.LOOKUP_ROW, null);
  }

  /** Pass the catalog's folder. */
  public LookupRow(String catalog) {
    super(Form.LOOKUP_ROW, catalog);
  }
}
