package io.flinklookup.jobs.jobfile;

import io.flinklookup.connector.jdbc.JdbcSection;
import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.catalog.Catalog;
import io.flinklookup.core.definition.Located;
import io.flinklookup.core.definition.ResourceSection;
import io.flinklookup.core.definition.TableSection;
import io.flinklookup.core.definition.TableSettings;
import io.flinklookup.core.definition.Values;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.yaml.Place;
import io.flinklookup.core.yaml.Section;
import io.flinklookup.core.yaml.Setting;
import io.flinklookup.jobs.definition.SourceDefinition;
import io.flinklookup.jobs.definition.TableEntry;
import java.time.Duration;
import java.util.Optional;

/** Reads {@code catalog} and the entries of {@code tables}, each with its source. */
final class TableSources {
  private TableSources() {}

  static Optional<Catalog> catalog(Setting setting, String folder) {
    try {
      return setting.parse(
          path -> Catalog.open(new FlinkStorage(), FileSet.resolve(folder, Values.path(path))));
    } catch (InputException e) {
      setting.refuse(String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  static Optional<TableEntry> read(
      Section section, String folder, Optional<Catalog> catalog, boolean catalogNamed) {
    String name = section.whole().name();
    if (name.contains("/")) {
      section.whole().refuseKey("a table's name may not hold a /");
    }
    if (section.has("jdbc")) {
      Place place = section.get("jdbc").orElseThrow().place();
      return JdbcSection.read(section, name, folder)
          .map(
              found ->
                  new TableEntry(
                      found.settings().table(),
                      new SourceDefinition.Jdbc(found.database()),
                      null,
                      place,
                      found.settings().named()));
    }
    Optional<Located<SourceDefinition>> source =
        section.has("resource")
            ? resource(section, catalog, catalogNamed)
            : SourceSection.read(section, folder, "`resource`, `kafka` or `jdbc`");
    TableSettings settings =
        TableSection.read(section, name, source.map(found -> found.value().label()).orElse(name));
    return source.map(
        found ->
            new TableEntry(
                settings.table(), found.value(), settings.live(), found.place(), settings.named()));
  }

  private static Optional<Located<SourceDefinition>> resource(
      Section section, Optional<Catalog> catalog, boolean catalogNamed) {
    section.forbid("and `resource` are both sources; remove one", "path", "kafka");
    if (!catalogNamed) {
      section.forbid(
          "lives in a catalog; name its folder in `catalog`, at the top of the job", "resource");
    }
    Duration watch = Values.watch(section);
    return ResourceSection.read(section)
        .flatMap(
            named ->
                catalog.map(
                    found ->
                        new Located<>(
                            new SourceDefinition.Resource(found, named.value(), watch, null),
                            named.place())));
  }
}
