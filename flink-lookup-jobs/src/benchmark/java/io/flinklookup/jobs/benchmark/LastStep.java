package io.flinklookup.jobs.benchmark;

/** What follows a scenario's lookups, as a job's steps and as a query over {@code enriched}. */
enum LastStep {
  NONE("", "FROM enriched"),
  SET(
      "  - set: {worth: .quantity * (.stock // 0)}\n",
      "SELECT *, quantity * coalesce(stock, 0) AS worth FROM enriched"),
  WHERE(
      "  - where: .status != \"returned\" and .stock > 100\n",
      "FROM enriched WHERE status <> 'returned' AND stock > 100"),
  TRANSFORM(
      "  - transform: '{id, place: (.city + \"/\" + .channel), order: {product, price}}'\n",
      "SELECT id, city || '/' || channel AS place, {product: product, price: price} AS \"order\" FROM enriched"),
  DEDUP(
      "  - dedup: {key: [product, quantity], within: forever}\n",
      "FROM enriched QUALIFY row_number() OVER (PARTITION BY product, quantity ORDER BY time) = 1");

  final String yaml;
  final String sql;

  LastStep(String yaml, String sql) {
    this.yaml = yaml;
    this.sql = sql;
  }

  boolean keepsEveryEvent() {
    return this != WHERE && this != DEDUP;
  }
}
