# Prices each order as of the moment it was placed, and names its store.
name: orders
tables:
  prices:
    path: prices.csv
    key: sku
    history: changes
    effective: valid_from
    columns: {price: decimal}
  stores: {path: stores.csv, key: id}
input:
  path: orders.jsonl
  time: placed_at
steps:
  - lookup:
      table: prices
      key: sku
      take: [price]
      explain: price_lookup
      warn: false
  - lookup:
      table: stores
      key: store
      take: [{column: city, as: store_city}]
      fallback: unknown
      warn: false
output:
  path: out
