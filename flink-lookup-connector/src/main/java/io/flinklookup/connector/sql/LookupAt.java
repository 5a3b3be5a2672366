package io.flinklookup.connector.sql;

/**
 * {@code LOOKUP_AT(table, key..., time, column)}: the column in the row that holds at the time. It
 * is null on a miss. A row holds from its effective time, inclusive. A TIMESTAMP is read in UTC,
 * whatever the session's time zone.
 */
public final class LookupAt extends CatalogLookup {
  private static final long serialVersionUID = 1L;

  /** For {@code CREATE FUNCTION}: calls name the catalog, or else the client's environment does. */
  public LookupAt() {
    super(Form.LOOKUP_AT, null);
  }

  /** Pass the catalog's folder. */
  public LookupAt(String catalog) {
    super(Form.LOOKUP_AT, catalog);
  }
}
