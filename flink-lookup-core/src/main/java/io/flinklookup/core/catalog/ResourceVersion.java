package io.flinklookup.core.catalog;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import io.flinklookup.core.definition.Values;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.file.Sha256;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One upload. It never changes.
 *
 * @param dated whether its effective time was stated; if not, that is the time of the upload
 */
public record ResourceVersion(
    String resource, int number, long effective, boolean dated, long uploaded, List<File> files) {
  /** A file, by its path within the version. */
  public record File(String path, long size, String sha256) {}

  static ResourceVersion read(String resource, int number, JsonNode json) {
    ResourceVersion version =
        new ResourceVersion(
            resource,
            number,
            Values.instant(json.required("effective").asText()),
            json.required("dated").asBoolean(),
            Values.instant(json.required("uploaded").asText()),
            json.required("files")
                .valueStream()
                .map(
                    file ->
                        new File(
                            file.required("path").asText(),
                            file.required("size").asLong(),
                            file.required("sha256").asText()))
                .toList());
    if (!version.checksum().equals(json.required("checksum").asText())
        || !version.files.stream().allMatch(file -> file.sha256().matches("[0-9a-f]{64}"))) {
      throw new BadValueException("its checksum differs");
    }
    return version;
  }

  public void writeFields(JsonGenerator json) throws IOException {
    json.writeStringField("resource", resource);
    json.writeNumberField("version", number);
    json.writeStringField("effective", Times.format(effective));
    json.writeBooleanField("dated", dated);
    json.writeStringField("uploaded", Times.format(uploaded));
    json.writeStringField("checksum", checksum());
    json.writeArrayFieldStart("files");
    for (File file : files) {
      json.writeStartObject();
      json.writeStringField("path", file.path());
      json.writeNumberField("size", file.size());
      json.writeStringField("sha256", file.sha256());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /** Of all that bears on an answer: the effective time, and each file's content and path. */
  public String checksum() {
    return Sha256.of(
        files.stream()
            .map(file -> file.sha256() + "  " + file.path() + "\n")
            .collect(joining("", effective + "\n", "")));
  }

  public long bytes() {
    return files.stream().mapToLong(File::size).sum();
  }

  /** The files that a table's {@code path} stands for; all of them if it is null. */
  public List<File> filesAt(@Nullable String path) {
    List<File> found =
        files.stream().filter(file -> path == null || FileSet.matches(path, file.path())).toList();
    if (found.isEmpty()) {
      throw new InputException(
          toString(),
          "has no file "
              + Wording.quote(String.valueOf(path))
              + Wording.suggest(String.valueOf(path), files.stream().map(File::path).toList()));
    }
    return found;
  }

  @Override
  public String toString() {
    return resource + "@" + number;
  }
}
