package io.flinklookup.core.catalog;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import io.flinklookup.core.definition.ResourceName;
import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.loaded.LoadedTable;
import io.flinklookup.core.loaded.TableLoader;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.UnknownColumnsException;
import io.flinklookup.core.row.RowDecoder;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.table.Validity;
import io.flinklookup.core.time.FileNameTime;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Exactly which stored files make a table. It names the same data for ever, or fails to load.
 *
 * @param version the bound one
 * @param path as {@link ResourceName#path}
 * @param checksums those of the versions that are read, by number
 */
public record Binding(
    Catalog catalog,
    String resource,
    int version,
    @Nullable String path,
    NavigableMap<Integer, String> checksums)
    implements Serializable {
  /** Resolves the name as the catalog now stands. */
  public static Binding of(Catalog catalog, ResourceName name, Validity validity) {
    Resources resources = catalog.resources();
    int version = resources.resolve(name.name(), name.version());
    List<ResourceVersion> versions =
        validity.isDatedBySource()
            ? resources.through(name.name(), version)
            : resources.find(name.name(), version).stream().toList();
    // Of the versions with one effective time, the highest replaces the others.
    Map<Long, ResourceVersion> byTime = new HashMap<>();
    versions.forEach(found -> byTime.put(found.effective(), found));
    NavigableMap<Integer, String> checksums = new TreeMap<>();
    byTime.values().forEach(found -> checksums.put(found.number(), found.checksum()));
    return new Binding(catalog, name.name(), version, name.path(), checksums);
  }

  public static Binding read(Catalog catalog, JsonNode json) {
    NavigableMap<Integer, String> checksums = new TreeMap<>();
    json.required("checksums")
        .forEachEntry((number, sum) -> checksums.put(Integer.valueOf(number), sum.asText()));
    return new Binding(
        catalog,
        json.required("resource").asText(),
        json.required("version").asInt(),
        json.required("path").textValue(),
        checksums);
  }

  public void writeFields(JsonGenerator json) throws IOException {
    json.writeStringField("resource", resource);
    json.writeNumberField("version", version);
    json.writeStringField("path", path);
    json.writeObjectFieldStart("checksums");
    for (Map.Entry<Integer, String> entry : checksums.entrySet()) {
      json.writeStringField(entry.getKey().toString(), entry.getValue());
    }
    json.writeEndObject();
  }

  /**
   * The versions that are read. Throws {@link InputException} if one is gone, or is not what it
   * was.
   */
  public List<ResourceVersion> versions() {
    List<ResourceVersion> versions = new ArrayList<>();
    checksums.forEach(
        (number, checksum) -> {
          String place = "version %d of resource `%s`".formatted(number, resource);
          ResourceVersion found =
              catalog
                  .resources()
                  .find(resource, number)
                  .orElseThrow(
                      () ->
                          new InputException(
                              place + " is gone from the catalog " + catalog.folder()));
          if (!found.checksum().equals(checksum)) {
            throw new InputException(
                place + " is not the one that was bound: its checksum differs");
          }
          versions.add(found);
        });
    return versions;
  }

  /**
   * Reads all files through, and throws {@link InputException} unless they are as they were bound.
   */
  public void verify() {
    versions()
        .forEach(
            found -> found.filesAt(path).forEach(file -> catalog.resources().verify(found, file)));
  }

  /** The files of the last version that is read. */
  public List<DataFile> newestFiles() {
    List<ResourceVersion> versions = versions();
    ResourceVersion last = versions.get(versions.size() - 1);
    return files(last).toList();
  }

  /** Where the files are that it reads of a version. */
  Stream<DataFile> files(ResourceVersion version) {
    return version.filesAt(path).stream().map(file -> catalog.resources().locate(version, file));
  }

  /** Decodes the files, whole or not at all, within so many bytes of heap. */
  public LoadedTable load(TableDefinition table, RowDecoder rows, long budget) {
    Map<DataFile, ResourceVersion> files = new LinkedHashMap<>();
    for (ResourceVersion found : versions()) {
      filesOf(catalog.resources(), found, path, table.validity())
          .forEach(file -> files.put(file, found));
    }
    var reading = new AtomicReference<ResourceVersion>();
    try {
      return TableLoader.load(
          catalog.storage(),
          table,
          List.copyOf(files.keySet()),
          file ->
              effectiveOf(
                  requireNonNull(reading.updateAndGet(before -> files.get(file))),
                  table.validity()),
          rows,
          budget);
    } catch (InputException e) {
      ResourceVersion last = reading.get();
      if (last == null
          || !table.validity().isDatedBySource()
          || e instanceof UnknownColumnsException
          || !String.valueOf(e.getMessage()).startsWith(last + "/")) {
        throw e;
      }
      throw new InputException(
          e.getMessage()
              + " (to replace this snapshot, upload another with --effective "
              + Times.format(last.effective())
              + ")");
    }
  }

  /** When the version's rows take effect, unless each says so itself. */
  public static long effectiveOf(ResourceVersion version, Validity validity) {
    return validity.isDatedBySource() ? version.effective() : Times.ALWAYS;
  }

  /** The files of a version that a table reads, once they are known to be as they were uploaded. */
  public static List<DataFile> filesOf(
      Resources resources, ResourceVersion version, @Nullable String path, Validity validity) {
    List<ResourceVersion.File> files = version.filesAt(path);
    if (validity.isDatedBySource()
        && files.stream()
                .map(file -> FileNameTime.orNone(file.path()))
                .filter(time -> time != Times.NONE)
                .distinct()
                .count()
            > 1) {
      throw new InputException(
          version.toString(),
          "is one snapshot, but the names of its files hold several dates; upload each as a version of its own with --effective, or name the column in `effective`");
    }
    files.forEach(file -> resources.verify(version, file));
    return files.stream().map(file -> resources.locate(version, file)).toList();
  }

  @Override
  public String toString() {
    return "version " + version + " of " + resource;
  }
}
