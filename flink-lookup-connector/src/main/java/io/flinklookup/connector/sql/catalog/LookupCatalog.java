package io.flinklookup.connector.sql.catalog;

import io.flinklookup.connector.sql.LookupModule;
import io.flinklookup.connector.sql.plan.SqlErrors;
import io.flinklookup.connector.sql.plan.StatementTables;
import io.flinklookup.connector.sql.table.LookupTableFactory;
import io.flinklookup.connector.sql.table.TableDdl;
import io.flinklookup.connector.sql.table.TableOptions;
import io.flinklookup.connector.sql.value.SqlTypes;
import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.core.catalog.Catalog;
import io.flinklookup.core.catalog.CatalogTable;
import io.flinklookup.core.catalog.Tables;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.table.TableDefinition;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogFunction;
import org.apache.flink.table.catalog.CatalogFunctionImpl;
import org.apache.flink.table.catalog.ObjectPath;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.exceptions.DatabaseNotExistException;
import org.apache.flink.table.catalog.exceptions.FunctionNotExistException;
import org.apache.flink.table.catalog.exceptions.ProcedureNotExistException;
import org.apache.flink.table.catalog.exceptions.TableAlreadyExistException;
import org.apache.flink.table.catalog.exceptions.TableNotExistException;
import org.apache.flink.table.factories.Factory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.factories.FunctionDefinitionFactory;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.procedures.Procedure;

/**
 * Our catalog as one of Flink's: its tables, the lookup functions over them, and the procedures
 * {@code upload} and {@code rebind}. A table with a key also shows as {@code <name>$versions}, a
 * versioned table.
 */
public final class LookupCatalog extends TablesOnlyCatalog {
  private static final String VERSIONS = "$versions";

  private final String folder;
  private final LookupModule functions;

  /** The version that each table was last shown with. */
  private final Map<String, String> shown = new ConcurrentHashMap<>();

  /** The folder need not hold a catalog yet: the first upload starts one. */
  public LookupCatalog(String name, String folder) {
    super(name);
    this.folder = FileSet.fromHere(folder);
    this.functions = new LookupModule(this.folder);
  }

  @Override
  public void open() {
    tables();
  }

  @Override
  public Optional<Factory> getFactory() {
    return Optional.of(
        new LookupTableFactory(
            options ->
                Objects.equals(
                    options.get(TableOptions.VERSION.key()),
                    shown.get(options.getOrDefault(TableOptions.TABLE.key(), "")))));
  }

  @Override
  public List<String> listTables(String database) throws DatabaseNotExistException {
    requireDatabase(database);
    return tables().map(Tables::names).orElse(List.of());
  }

  @Override
  public boolean tableExists(ObjectPath path) {
    return find(path).isPresent();
  }

  @Override
  public CatalogBaseTable getTable(ObjectPath path) throws TableNotExistException {
    CatalogTable table = find(path).orElseThrow(() -> new TableNotExistException(name(), path));
    Map<String, String> options = TableDdl.optionsOf(table);
    options.put(FactoryUtil.CONNECTOR.key(), LookupModule.IDENTIFIER);
    options.put(TableOptions.CATALOG.key(), folder);
    options.put(TableOptions.TABLE.key(), table.name());
    shown.put(table.name(), Integer.toString(table.binding().version()));
    return org.apache.flink.table.catalog.CatalogTable.newBuilder()
        .schema(schemaOf(table, path.getObjectName().endsWith(VERSIONS)))
        .options(options)
        .build();
  }

  @Override
  public void createTable(ObjectPath path, CatalogBaseTable table, boolean ifNotExists)
      throws DatabaseNotExistException, TableAlreadyExistException {
    requireDatabase(path.getDatabaseName());
    if (!(table instanceof ResolvedCatalogTable resolved)
        || !table
            .getOptions()
            .getOrDefault(FactoryUtil.CONNECTOR.key(), LookupModule.IDENTIFIER)
            .equals(LookupModule.IDENTIFIER)) {
      throw has("only tables over its resources; make any other table or view TEMPORARY");
    }
    if (!resolved.getResolvedSchema().getWatermarkSpecs().isEmpty()
        || !resolved.getResolvedSchema().getColumns().stream()
            .allMatch(column -> column.isPhysical())) {
      throw has("tables with plain columns and no watermark; <name>" + VERSIONS + " has one");
    }
    var ddl = new TableDdl(path.getObjectName(), resolved.getResolvedSchema(), table.getOptions());
    if (SqlErrors.validating(
                () ->
                    Catalog.open(new FlinkStorage(), folder)
                        .tables()
                        .create(ddl.asResourceTable(), SharedTables.budget()))
            .isEmpty()
        && !ifNotExists) {
      throw new TableAlreadyExistException(name(), path);
    }
  }

  @Override
  public void dropTable(ObjectPath path, boolean ifExists) throws TableNotExistException {
    if (path.getObjectName().endsWith(VERSIONS)) {
      throw has("a " + VERSIONS + " for as long as it has the table; drop that");
    }
    if (tableExists(path)) {
      tables().orElseThrow().drop(path.getObjectName());
    } else if (!ifExists) {
      throw new TableNotExistException(name(), path);
    }
  }

  @Override
  public List<String> listFunctions(String database) {
    return functions.listFunctions().stream()
        .map(name -> name.toLowerCase(Locale.ROOT))
        .sorted()
        .toList();
  }

  @Override
  public boolean functionExists(ObjectPath path) {
    return databaseExists(path.getDatabaseName())
        && functions.getFunctionDefinition(path.getObjectName()).isPresent();
  }

  @Override
  public CatalogFunction getFunction(ObjectPath path) throws FunctionNotExistException {
    if (!functionExists(path)) {
      throw new FunctionNotExistException(name(), path);
    }
    return new CatalogFunctionImpl(
        functions.getFunctionDefinition(path.getObjectName()).orElseThrow().getClass().getName());
  }

  @Override
  public Optional<FunctionDefinitionFactory> getFunctionDefinitionFactory() {
    return Optional.of(
        new FunctionDefinitionFactory() {
          @Override
          public FunctionDefinition createFunctionDefinition(
              String name, CatalogFunction function, Context context) {
            return functions.getFunctionDefinition(name).orElseThrow();
          }
        });
  }

  @Override
  public List<String> listProcedures(String database) {
    return List.of("rebind", "upload");
  }

  @Override
  public Procedure getProcedure(ObjectPath path) throws ProcedureNotExistException {
    return switch (path.getObjectName().toLowerCase(Locale.ROOT)) {
      case "upload" -> new Procedures.UploadVersion(folder);
      case "rebind" -> new Procedures.Rebind(folder);
      default -> throw new ProcedureNotExistException(name(), path);
    };
  }

  private Optional<Tables> tables() {
    var storage = new FlinkStorage();
    return SqlErrors.validating(
        () ->
            new Catalog(storage, folder).exists()
                ? Optional.of(Catalog.open(storage, folder).tables())
                : Optional.empty());
  }

  private Optional<CatalogTable> find(ObjectPath path) {
    String name = path.getObjectName();
    boolean versions = name.endsWith(VERSIONS);
    return tables()
        .filter(unused -> databaseExists(path.getDatabaseName()))
        .flatMap(
            tables ->
                tables.find(versions ? name.substring(0, name.length() - VERSIONS.length()) : name))
        .filter(
            table ->
                !versions
                    || (!table.definition().table().key().isEmpty()
                        && !table.definition().table().matching().alsoExact()));
  }

  private static Schema schemaOf(CatalogTable table, boolean versions) {
    TableDefinition definition = table.definition().table();
    List<String> key =
        versions ? definition.key().stream().map(FieldPath::toString).toList() : List.of();
    Set<String> virtual = TableOptions.virtualColumns(definition, versions);
    Schema.Builder schema = Schema.newBuilder();
    StatementTables.columns(table).stream()
        .filter(column -> !virtual.contains(column.name()))
        .forEach(
            column ->
                schema.column(
                    column.name(),
                    key.contains(column.name())
                        ? SqlTypes.of(column).notNull()
                        : SqlTypes.of(column)));
    if (!versions && virtual.contains(TableOptions.LOOKUP_KEY)) {
      schema.column(TableOptions.LOOKUP_KEY, DataTypes.STRING());
    }
    if (virtual.contains(TableOptions.AS_OF)) {
      schema.column(TableOptions.AS_OF, DataTypes.TIMESTAMP_LTZ(versions ? 3 : 9));
    }
    if (versions) {
      schema.primaryKey(key).watermark(TableOptions.AS_OF, "as_of - INTERVAL '0.001' SECOND");
    }
    return schema.build();
  }
}
