package io.flinklookup.core.definition;

import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.yaml.Section;
import io.flinklookup.core.yaml.Setting;
import java.util.List;
import java.util.Optional;

/** Reads a table's {@code resource}. */
public final class ResourceSection {
  private ResourceSection() {}

  public static Optional<Located<ResourceName>> read(Section table) {
    return table
        .require(
            "resource",
            "the table's files in the catalog, as `resource: {name: rates, version: latest}`")
        .flatMap(setting -> Values.located(setting, setting.section(ResourceSection::name)));
  }

  private static Optional<ResourceName> name(Section section) {
    Optional<String> name =
        section.require("name", "the name of an uploaded resource").flatMap(Setting::text);
    Optional<Integer> version =
        section
            .require("version", "a version's number, or latest")
            .flatMap(setting -> setting.parse(ResourceName::version));
    String path =
        section.get("path").flatMap(setting -> setting.parse(ResourceSection::path)).orElse(null);
    return name.flatMap(found -> version.map(number -> new ResourceName(found, number, path)));
  }

  private static String path(String text) {
    if (!FileSet.resolve("within", text).startsWith("within/")
        || List.of(text.split("[/\\\\]", -1)).contains("..")) {
      throw new BadValueException(
          Wording.quote(text)
              + " leaves the resource; name a file within it, as `resource describe` lists them");
    }
    return Values.path(text).replaceFirst("^(\\./)+", "");
  }
}
