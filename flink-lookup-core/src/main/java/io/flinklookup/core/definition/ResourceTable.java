package io.flinklookup.core.definition;

import static java.util.Objects.requireNonNull;

import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.yaml.Mistakes;
import io.flinklookup.core.yaml.Setting;
import io.flinklookup.core.yaml.YamlFile;
import io.flinklookup.core.yaml.YamlText;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The definition of a catalog's table.
 *
 * @param watch how often jobs look for new versions; null if they keep to the bound one
 * @param tree the settings as they were written, with their variables read
 */
public record ResourceTable(
    TableSettings settings, ResourceName resource, @Nullable Duration watch, Map<?, ?> tree) {
  /**
   * Throws {@link io.flinklookup.core.yaml.DefinitionException} with all mistakes, if there are
   * any.
   */
  public static ResourceTable read(String name, Setting root, Mistakes mistakes) {
    Optional<ResourceTable> table =
        root.section(
            section -> {
              section.forbid(
                  "has no place in a catalog; upload the file, and name it in `resource`",
                  "path",
                  "kafka",
                  "jdbc");
              Optional<ResourceName> resource = ResourceSection.read(section).map(Located::value);
              Duration watch = Values.watch(section);
              TableSettings settings =
                  TableSection.read(section, name, resource.map(ResourceName::label).orElse(name));
              return resource.map(found -> new ResourceTable(settings, found, watch, Map.of()));
            });
    mistakes.requireNone();
    ResourceTable found = table.orElseThrow();
    return new ResourceTable(found.settings, found.resource, found.watch, (Map<?, ?>) root.tree());
  }

  /** As {@link #read}, for YAML that a program wrote. */
  public static ResourceTable parse(String name, String yaml) {
    var mistakes = new Mistakes();
    return read(name, YamlFile.generated("table `" + name + "`", yaml, mistakes), mistakes);
  }

  public TableDefinition table() {
    return settings.table();
  }

  public ResourceTable at(int version) {
    Map<Object, Object> source =
        new LinkedHashMap<>((Map<?, ?>) requireNonNull(tree.get("resource")));
    source.put("version", new YamlText.Scalar(Integer.toString(version), true));
    Map<Object, Object> all = new LinkedHashMap<>(tree);
    all.put("resource", source);
    return new ResourceTable(settings, resource.at(version), watch, all);
  }

  /** A file that makes this very table. */
  public String yaml() {
    return YamlText.of(tree);
  }
}
