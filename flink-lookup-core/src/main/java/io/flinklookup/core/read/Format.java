package io.flinklookup.core.read;

import io.flinklookup.core.file.DataFile;
import io.flinklookup.core.problem.InputException;
import java.util.List;
import java.util.Locale;

/** The kinds of file that can be read. */
public enum Format {
  JSONL("jsonl", "ndjson", "jsonlines"),
  JSON("json"),
  CSV("csv", "tsv", "psv"),
  /** A table is read so once it names a map. */
  STROOM_XML;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> extensions;

  Format(String... extensions) {
    this.extensions = List.of(extensions);
  }

  static Format of(DataFile file) {
    String name = file.name().toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    String extension = name.substring(name.lastIndexOf('.') + 1);
    for (Format format : values()) {
      if (format.extensions.contains(extension)) {
        return format;
      }
    }
    throw new InputException(
        file.name(),
        extension.equals("xml")
            ? "XML is read only as a table of Stroom's reference data; name one of its maps in `map`"
            : "its name does not tell its format; set `format` to jsonl, json or csv, or leave the file out with a glob");
  }
}
