package io.flinklookup.connector.sql;

/**
 * {@code LOOKUP_EXPLAIN_AT(table, key..., time)}: the outcome, table, effective time and source of
 * a lookup at the time.
 */
public final class LookupExplainAt extends CatalogLookup {
  private static final long serialVersionUID = 1L;

  /** For {@code CREATE FUNCTION}: calls name the catalog, or else the client's environment does. */
  public LookupExplainAt() {
    super(Form.LOOKUP_EXPLAIN_AT, null);
  }

  /** Pass the catalog's folder. */
  public LookupExplainAt(String catalog) {
    super(Form.LOOKUP_EXPLAIN_AT, catalog);
  }
}
