package io.flinklookup.jobs.cli;

import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.catalog.ResourceVersion;
import io.flinklookup.core.catalog.Resources;
import io.flinklookup.core.catalog.Upload;
import io.flinklookup.core.definition.ResourceName;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.time.Times;
import io.flinklookup.jobs.report.CatalogReport;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "resource", description = "Stores and lists versions of reference files.")
final class ResourceCommand {
  @Command(description = "Stores a file, a folder or a glob as the resource's next version.")
  void upload(
      @Parameters(paramLabel = "NAME", description = "The resource; the first upload makes it.")
          String name,
      @Parameters(paramLabel = "PATH", description = "What to store.") String path,
      @Option(
              names = "--effective",
              paramLabel = "TIME",
              converter = Converters.Time.class,
              description = "From when it holds as a snapshot, in ISO 8601. Default: now.")
          @Nullable Long effective,
      @Mixin CatalogOption catalog,
      @Mixin Printer out) {
    var storage = new FlinkStorage();
    ResourceVersion version =
        Upload.of(storage, FileSet.here(path))
            .storeIn(storage, catalog.folder(), name, effective == null ? Times.NONE : effective);
    out.print(
        version::writeFields,
        List.of(
            "stored version %d of %s: %s"
                .formatted(version.number(), name, CatalogReport.summary(version))));
  }

  @Command(description = "Lists the resources, each with its latest version.")
  void list(@Mixin CatalogOption catalog, @Mixin Printer out) {
    Resources resources = catalog.open().resources();
    List<ResourceVersion> latest =
        resources.names().stream()
            .flatMap(
                name -> resources.find(name, resources.resolve(name, ResourceName.LATEST)).stream())
            .toList();
    out.print(
        json -> CatalogReport.writeVersions("resources", latest, json),
        Printer.aligned(
            latest.stream()
                .map(
                    version ->
                        List.of(
                            version.resource(),
                            "version " + version.number(),
                            CatalogReport.summary(version)))
                .toList()));
  }

  @Command(description = "Shows every version of a resource, with its files and their checksums.")
  void describe(
      @Parameters(paramLabel = "NAME", description = "The resource.") String name,
      @Mixin CatalogOption catalog,
      @Mixin Printer out) {
    List<ResourceVersion> versions = catalog.open().resources().all(name);
    List<String> lines = new ArrayList<>();
    for (ResourceVersion version : versions) {
      lines.add(
          "version %d: %s, uploaded %s"
              .formatted(
                  version.number(),
                  CatalogReport.summary(version),
                  Times.format(version.uploaded())));
      lines.addAll(
          Printer.aligned(
              version.files().stream()
                  .map(
                      file ->
                          List.of(
                              "  " + file.path(),
                              Wording.count(file.size(), "byte"),
                              "sha256 " + file.sha256()))
                  .toList()));
    }
    out.print(
        json -> {
          json.writeStringField("name", name);
          CatalogReport.writeVersions("versions", versions, json);
        },
        lines);
  }
}
