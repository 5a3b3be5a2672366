package io.flinklookup.jobs.cli;

import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.core.catalog.CatalogTable;
import io.flinklookup.core.catalog.Tables;
import io.flinklookup.core.definition.ResourceTable;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.yaml.Mistakes;
import io.flinklookup.core.yaml.YamlFile;
import io.flinklookup.jobs.report.CatalogReport;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "table",
    description = "Binds named tables to versions of resources.",
    subcommands = DiffCommand.class)
final class TableCommand {
  @Command(description = "Makes a table, once all its files have decoded.")
  void create(
      @Parameters(paramLabel = "NAME", description = "The table.") String name,
      @Parameters(
              paramLabel = "FILE",
              description = "Its settings in YAML, with `resource: {name, version, path}`.")
          Path file,
      @Option(
              names = "--if-not-exists",
              description = "Leave a table of that name as it is, and succeed.")
          boolean ifNotExists,
      @Mixin CatalogOption catalog,
      @Mixin Printer out) {
    var mistakes = new Mistakes();
    ResourceTable definition =
        ResourceTable.read(name, YamlFile.read(file, System.getenv(), mistakes), mistakes);
    Tables tables = catalog.open().tables();
    Optional<CatalogTable> created = tables.create(definition, SharedTables.budget());
    if (created.isEmpty() && !ifNotExists) {
      throw new InputException(
          "table `"
              + name
              + "` exists already; `table rebind` moves it to another version, and --if-not-exists leaves it as it is");
    }
    CatalogTable table = created.orElseGet(() -> tables.get(name));
    created.ifPresent(made -> made.facts().warnings().forEach(out::warn));
    out.print(
        json -> {
          json.writeBooleanField("created", created.isPresent());
          CatalogReport.writeFields(table, json);
        },
        List.of(
            (created.isPresent() ? "created table %s: %s" : "table %s exists already: %s")
                .formatted(name, CatalogReport.summary(table))));
  }

  @Command(description = "Lists the tables.")
  void list(@Mixin CatalogOption catalog, @Mixin Printer out) {
    List<CatalogTable> tables = catalog.open().tables().all(out::warn);
    out.print(
        json -> {
          json.writeArrayFieldStart("tables");
          for (CatalogTable table : tables) {
            json.writeStartObject();
            CatalogReport.writeFields(table, json);
            json.writeEndObject();
          }
          json.writeEndArray();
        },
        Printer.aligned(
            tables.stream()
                .map(table -> List.of(table.name(), CatalogReport.summary(table)))
                .toList()));
  }

  @Command(description = "Shows what a table is bound to, and what it holds.")
  void describe(
      @Parameters(paramLabel = "NAME", description = "The table.") String name,
      @Mixin CatalogOption catalog,
      @Mixin Printer out) {
    CatalogTable table = catalog.open().tables().get(name);
    out.print(
        json -> CatalogReport.writeFields(table, json),
        Printer.aligned(CatalogReport.describe(table)));
  }

  @Command(name = "show-create", description = "Prints a file that makes this very table.")
  void showCreate(
      @Parameters(paramLabel = "NAME", description = "The table.") String name,
      @Mixin CatalogOption catalog,
      @Mixin Printer out) {
    String yaml = catalog.open().tables().get(name).definition().yaml();
    out.print(
        json -> {
          json.writeStringField("name", name);
          json.writeStringField("definition", yaml);
        },
        yaml.lines().toList());
  }

  @Command(description = "Binds a table to another version, once that has decoded.")
  void rebind(
      @Parameters(paramLabel = "NAME", description = "The table.") String name,
      @Option(
              names = "--version",
              required = true,
              paramLabel = "V",
              converter = Converters.VersionNumber.class,
              description = "A number, or latest.")
          int version,
      @Mixin CatalogOption catalog,
      @Mixin Printer out) {
    CatalogTable table = catalog.open().tables().rebind(name, version, SharedTables.budget());
    table.facts().warnings().forEach(out::warn);
    out.print(
        json -> CatalogReport.writeFields(table, json),
        List.of("rebound table %s: %s".formatted(name, CatalogReport.summary(table))));
  }

  @Command(description = "Removes a table. Its resource stays.")
  void drop(
      @Parameters(paramLabel = "NAME", description = "The table.") String name,
      @Mixin CatalogOption catalog,
      @Mixin Printer out) {
    catalog.open().tables().drop(name);
    out.print(json -> json.writeStringField("dropped", name), List.of("dropped table " + name));
  }
}
