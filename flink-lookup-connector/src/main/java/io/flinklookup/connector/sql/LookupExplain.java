package io.flinklookup.connector.sql;

/**
 * {@code LOOKUP_EXPLAIN(table, key...)}: the outcome, table, effective time and source of a lookup
 * in the newest data.
 */
public final class LookupExplain extends CatalogLookup {
  private static final long serialVersionUID = 1L;

  /** For {@code CREATE FUNCTION}: calls name the catalog, or else the client's environment does. */
  public LookupExplain() {
    super(Form.LOOKUP_EXPLAIN, null);
  }

  /** Pass the catalog's folder. */
  public LookupExplain(String catalog) {
    super(Form.LOOKUP_EXPLAIN, catalog);
  }
}
