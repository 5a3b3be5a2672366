package io.flinklookup.connector.sql.table;

import static java.util.stream.Collectors.toCollection;

import io.flinklookup.connector.jdbc.DatabaseContent;
import io.flinklookup.connector.jdbc.JdbcSection;
import io.flinklookup.connector.sql.plan.StatementTables;
import io.flinklookup.connector.sql.value.SqlTypes;
import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.connector.table.CatalogContent;
import io.flinklookup.connector.table.FileContent;
import io.flinklookup.connector.table.ListedContent;
import io.flinklookup.core.catalog.Binding;
import io.flinklookup.core.catalog.BoundTable;
import io.flinklookup.core.catalog.Catalog;
import io.flinklookup.core.catalog.CatalogTable;
import io.flinklookup.core.definition.ResourceName;
import io.flinklookup.core.definition.ResourceTable;
import io.flinklookup.core.definition.TableSection;
import io.flinklookup.core.definition.TimingSection;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.resolver.LookupOptions;
import io.flinklookup.core.schema.ColumnType;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.yaml.Mistakes;
import io.flinklookup.core.yaml.Setting;
import io.flinklookup.core.yaml.YamlFile;
import io.flinklookup.core.yaml.YamlText;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ResolvedSchema;

/** What a CREATE TABLE says about a table. */
public record TableDdl(String name, ResolvedSchema schema, Map<String, String> options) {
  /** The table as a catalog would store it. */
  public ResourceTable asResourceTable() {
    Set<String> known =
        TableOptions.DEFINITION.stream().map(ConfigOption::key).collect(toCollection(TreeSet::new));
    for (String option : options.keySet()) {
      if (!known.contains(option)
          && !option.startsWith("columns.")
          && !List.of("connector", "catalog", "table").contains(option)) {
        throw new ValidationException(
            "A catalog's table has no option "
                + Wording.quote(option)
                + Wording.suggest(option, known));
      }
    }
    ResourceTable table = ResourceTable.parse(name, YamlText.of(settings()));
    requireKey(table.table());
    return table;
  }

  /** Without a key or a history, all rows but one would be duplicates. */
  void requireKey(TableDefinition table) {
    if (table.key().isEmpty()
        && table.validity().history() == History.STATIC
        && !options.containsKey(TableOptions.TABLE.key())) {
      throw keyless(name);
    }
  }

  static ValidationException keyless(String table) {
    return new ValidationException(
        "Table `"
            + table
            + "` has no key. Declare a PRIMARY KEY (...) NOT ENFORCED, or set the option 'key'");
  }

  /** Finds the data, which is pinned only once the statement is translated. */
  Origin origin(ReadableConfig session, boolean followsBinding) {
    Configuration config = Configuration.fromMap(options);
    if (options.keySet().stream().anyMatch(option -> option.startsWith("jdbc."))) {
      return database();
    }
    if (!config.contains(TableOptions.CATALOG)) {
      return files();
    }
    String folder = config.get(TableOptions.CATALOG);
    if (!config.contains(TableOptions.TABLE)) {
      return resource(folder);
    }
    CatalogTable table = StatementTables.current(folder, config.get(TableOptions.TABLE));
    requireAgreement(table);
    Optional<Integer> version =
        config
            .getOptional(TableOptions.VERSION)
            .filter(unused -> !followsBinding)
            .map(ResourceName::version);
    return new Origin(
        table.definition().table(),
        columns -> {
          CatalogTable pinned = StatementTables.pinned(session, folder, table.name());
          return new CatalogContent(
              version.map(pinned::boundTo).orElseGet(pinned::bound), columns, false);
        });
  }

  LookupOptions timing(TableDefinition table) {
    return YamlFile.readGenerated(
        place(),
        YamlText.of(OptionTree.settings(options, TableOptions.TIMING)),
        section -> {
          TimingSection.requireFit(section, name, table.validity().history());
          return Optional.of(TimingSection.read(section));
        });
  }

  private Origin files() {
    return YamlFile.readGenerated(
        place(),
        YamlText.of(settings()),
        section -> {
          section.forbid("needs 'catalog'", "resource");
          section.forbid("is for jobs; SQL reads a table once, as the statement starts", "watch");
          return section
              .require("path", "a file, a folder or a glob; or else 'catalog' and 'table'")
              .flatMap(Setting::text)
              .map(
                  path -> {
                    TableDefinition table = TableSection.read(section, name, path).table();
                    var storage = new FlinkStorage();
                    List<DataFile> files = FileSet.here(path).list(storage);
                    return new Origin(
                        table,
                        columns ->
                            new ListedContent(new FileContent(storage, table, files, columns)));
                  });
        });
  }

  /** Its options may name environment variables, so that no statement need hold a password. */
  private Origin database() {
    var mistakes = new Mistakes();
    Optional<JdbcSection.Found> found =
        new YamlFile(place(), System.getenv(), mistakes, false)
            .parse(YamlText.of(settings()).replace("$${", "${"))
            .section(section -> JdbcSection.read(section, name, System.getProperty("user.dir")));
    mistakes.requireNone();
    TableDefinition table = found.orElseThrow().settings().table();
    new DatabaseContent(found.get().database(), table, List.of()).refuseMistakes();
    return new Origin(
        table, columns -> new DatabaseContent(found.get().database(), table, columns));
  }

  private Origin resource(String folder) {
    ResourceTable table = ResourceTable.parse(name, YamlText.of(settings()));
    var bound =
        new BoundTable(
            table.table(),
            Binding.of(
                Catalog.open(new FlinkStorage(), FileSet.fromHere(folder)),
                table.resource(),
                table.table().validity()),
            null);
    return new Origin(table.table(), columns -> new CatalogContent(bound, columns, false));
  }

  /** The catalog says what its table is, so an option may only repeat that. */
  private void requireAgreement(CatalogTable table) {
    Map<String, String> stored = optionsOf(table);
    OptionTree.of(OptionTree.settings(options, TableOptions.DEFINITION))
        .forEach(
            (option, value) -> {
              if (!option.equals(TableOptions.VERSION.key())
                  && !value.equalsIgnoreCase(stored.get(option))) {
                throw new ValidationException(
                    "The catalog's table `"
                        + table.name()
                        + "` has its own settings, and '"
                        + option
                        + "' differs from them; remove it");
              }
            });
    columns(TableOptions.virtualColumns(table.definition().table(), true))
        .forEach(column -> StatementTables.column(table, column.getName()));
  }

  /** The options that define a catalog's table. */
  public static Map<String, String> optionsOf(CatalogTable table) {
    Map<String, String> options = OptionTree.of(table.definition().tree());
    // SQL shows these as text, which would otherwise be taken for their type.
    table.facts().columns().stream()
        .filter(column -> column.type() == ColumnType.JSON)
        .forEach(column -> options.putIfAbsent("columns." + column.name(), "json?"));
    return options;
  }

  /** The key defaults to the primary key, and each column is read in its SQL type. */
  private Map<String, Object> settings() {
    Map<String, Object> settings = OptionTree.settings(options, TableOptions.DEFINITION);
    schema.getPrimaryKey().ifPresent(key -> settings.putIfAbsent("key", key.getColumns()));
    Map<Object, Object> types = new LinkedHashMap<>();
    columns(virtualColumns())
        .forEach(
            column ->
                types.put(
                    column.getName(), SqlTypes.declared(column.getDataType().getLogicalType())));
    types.putAll((Map<?, ?>) settings.getOrDefault("columns", Map.of()));
    settings.put("columns", types);
    return settings;
  }

  /** As {@link TableOptions#virtualColumns}, before the definition is known. */
  private Set<String> virtualColumns() {
    Set<String> names = new HashSet<>();
    if (!schema.getWatermarkSpecs().isEmpty()
        || !options.getOrDefault("history", "static").equalsIgnoreCase("static")
        || options.containsKey("watch")) {
      names.add(TableOptions.AS_OF);
    }
    if (options.containsKey("map")
        || !options.getOrDefault("match", "exact").equalsIgnoreCase("exact")) {
      names.add(TableOptions.LOOKUP_KEY);
    }
    return names;
  }

  private List<Column> columns(Set<String> virtual) {
    return schema.getColumns().stream()
        .filter(column -> column.isPhysical() && !virtual.contains(column.getName()))
        .toList();
  }

  private String place() {
    return "table `" + name + "`";
  }
}
