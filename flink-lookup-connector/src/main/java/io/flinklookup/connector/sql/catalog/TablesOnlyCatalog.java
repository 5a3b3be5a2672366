package io.flinklookup.connector.sql.catalog;

import java.util.List;
import java.util.Map;
import org.apache.flink.table.catalog.Catalog;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogDatabase;
import org.apache.flink.table.catalog.CatalogDatabaseImpl;
import org.apache.flink.table.catalog.CatalogFunction;
import org.apache.flink.table.catalog.CatalogPartition;
import org.apache.flink.table.catalog.CatalogPartitionSpec;
import org.apache.flink.table.catalog.ObjectPath;
import org.apache.flink.table.catalog.exceptions.CatalogException;
import org.apache.flink.table.catalog.exceptions.DatabaseNotExistException;
import org.apache.flink.table.catalog.stats.CatalogColumnStatistics;
import org.apache.flink.table.catalog.stats.CatalogTableStatistics;
import org.apache.flink.table.expressions.Expression;

/**
 * The parts of Flink's interface that a catalog with one database, and with no views, partitions or
 * statistics, has no use for.
 */
abstract class TablesOnlyCatalog implements Catalog {
  static final String DATABASE = "default";

  private final String name;

  TablesOnlyCatalog(String name) {
    this.name = name;
  }

  final String name() {
    return name;
  }

  final void requireDatabase(String database) throws DatabaseNotExistException {
    if (!databaseExists(database)) {
      throw new DatabaseNotExistException(name, database);
    }
  }

  @Override
  public final void close() {}

  @Override
  public final String getDefaultDatabase() {
    return DATABASE;
  }

  @Override
  public final List<String> listDatabases() {
    return List.of(DATABASE);
  }

  @Override
  public final boolean databaseExists(String database) {
    return database.equals(DATABASE);
  }

  @Override
  public final CatalogDatabase getDatabase(String database) throws DatabaseNotExistException {
    requireDatabase(database);
    return new CatalogDatabaseImpl(Map.of(), null);
  }

  @Override
  public final List<String> listViews(String database) {
    return List.of();
  }

  @Override
  public final List<CatalogPartitionSpec> listPartitions(ObjectPath table) {
    return List.of();
  }

  @Override
  public final List<CatalogPartitionSpec> listPartitions(
      ObjectPath table, CatalogPartitionSpec spec) {
    return List.of();
  }

  @Override
  public final List<CatalogPartitionSpec> listPartitionsByFilter(
      ObjectPath table, List<Expression> filters) {
    return List.of();
  }

  @Override
  public final boolean partitionExists(ObjectPath table, CatalogPartitionSpec spec) {
    return false;
  }

  @Override
  public final CatalogTableStatistics getTableStatistics(ObjectPath table) {
    return CatalogTableStatistics.UNKNOWN;
  }

  @Override
  public final CatalogColumnStatistics getTableColumnStatistics(ObjectPath table) {
    return CatalogColumnStatistics.UNKNOWN;
  }

  @Override
  public final CatalogTableStatistics getPartitionStatistics(
      ObjectPath table, CatalogPartitionSpec spec) {
    return CatalogTableStatistics.UNKNOWN;
  }

  @Override
  public final CatalogColumnStatistics getPartitionColumnStatistics(
      ObjectPath table, CatalogPartitionSpec spec) {
    return CatalogColumnStatistics.UNKNOWN;
  }

  @Override
  public final void createDatabase(String database, CatalogDatabase value, boolean ignore) {
    throw has("one database");
  }

  @Override
  public final void dropDatabase(String database, boolean ignore, boolean cascade) {
    throw has("one database");
  }

  @Override
  public final void alterDatabase(String database, CatalogDatabase value, boolean ignore) {
    throw has("one database");
  }

  @Override
  public final void renameTable(ObjectPath table, String newName, boolean ignore) {
    throw has("tables that keep their names");
  }

  @Override
  public final void alterTable(ObjectPath table, CatalogBaseTable value, boolean ignore) {
    throw has("tables that change only by CALL rebind(table, version)");
  }

  @Override
  public final CatalogPartition getPartition(ObjectPath table, CatalogPartitionSpec spec) {
    throw has("no partitions");
  }

  @Override
  public final void createPartition(
      ObjectPath table, CatalogPartitionSpec spec, CatalogPartition value, boolean ignore) {
    throw has("no partitions");
  }

  @Override
  public final void dropPartition(ObjectPath table, CatalogPartitionSpec spec, boolean ignore) {
    throw has("no partitions");
  }

  @Override
  public final void alterPartition(
      ObjectPath table, CatalogPartitionSpec spec, CatalogPartition value, boolean ignore) {
    throw has("no partitions");
  }

  @Override
  public final void createFunction(ObjectPath function, CatalogFunction value, boolean ignore) {
    throw has("only its own functions; make yours TEMPORARY");
  }

  @Override
  public final void alterFunction(ObjectPath function, CatalogFunction value, boolean ignore) {
    throw has("only its own functions");
  }

  @Override
  public final void dropFunction(ObjectPath function, boolean ignore) {
    throw has("only its own functions");
  }

  @Override
  public final void alterTableStatistics(
      ObjectPath table, CatalogTableStatistics value, boolean ignore) {
    throw has("no statistics");
  }

  @Override
  public final void alterTableColumnStatistics(
      ObjectPath table, CatalogColumnStatistics value, boolean ignore) {
    throw has("no statistics");
  }

  @Override
  public final void alterPartitionStatistics(
      ObjectPath table, CatalogPartitionSpec spec, CatalogTableStatistics value, boolean ignore) {
    throw has("no statistics");
  }

  @Override
  public final void alterPartitionColumnStatistics(
      ObjectPath table, CatalogPartitionSpec spec, CatalogColumnStatistics value, boolean ignore) {
    throw has("no statistics");
  }

  static CatalogException has(String what) {
    return new CatalogException("A lookup catalog has " + what);
  }
}
