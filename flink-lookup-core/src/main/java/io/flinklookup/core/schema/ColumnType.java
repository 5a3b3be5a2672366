package io.flinklookup.core.schema;

/** The types that {@code columns} can give. */
public enum ColumnType {
  STRING,
  INT,
  LONG,
  DOUBLE,
  DECIMAL,
  BOOLEAN,
  TIMESTAMP,
  JSON
}
