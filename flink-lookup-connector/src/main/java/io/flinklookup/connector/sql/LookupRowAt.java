package io.flinklookup.connector.sql;

/**
 * {@code LOOKUP_ROW_AT(table, key..., time)}: all columns of the row that holds at the time, as a
 * ROW. It is null on a miss.
 */
public final class LookupRowAt extends CatalogLookup {
  private static final long serialVersionUID = 1L;

  /** For {@code CREATE FUNCTION}: calls name the catalog, or else the client's environment does. */
  public LookupRowAt() {
    super(Form.LOOKUP_ROW_AT, null);
  }

  /** Pass the catalog's folder. */
  public LookupRowAt(String catalog) {
    super(Form.LOOKUP_ROW_AT, catalog);
  }
}
