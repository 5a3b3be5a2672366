package io.flinklookup.core.catalog;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import io.flinklookup.core.definition.ResourceTable;
import java.io.IOException;
import java.util.UUID;

/**
 * A named table, as one of its revisions has it.
 *
 * @param index the name of its index file
 */
public record CatalogTable(
    ResourceTable definition, Binding binding, TableFacts facts, String index) {
  static CatalogTable read(Catalog catalog, String name, JsonNode json) {
    return new CatalogTable(
        ResourceTable.parse(name, json.required("definition").asText()),
        Binding.read(catalog, json),
        TableFacts.read(json),
        UUID.fromString(json.required("index").asText()).toString());
  }

  void writeFields(JsonGenerator json) throws IOException {
    json.writeStringField("definition", definition.yaml());
    binding.writeFields(json);
    facts.writeFields(json);
    json.writeStringField("index", index);
  }

  public String name() {
    return definition.table().name();
  }

  public BoundTable bound() {
    return new BoundTable(definition.table(), binding, binding.catalog().path(indexPath()));
  }

  /**
   * The table as it would be if it were bound to another version, which may be {@link
   * io.flinklookup.core.definition.ResourceName#LATEST}.
   */
  public BoundTable boundTo(int version) {
    Binding other =
        Binding.of(
            binding.catalog(), definition.resource().at(version), definition.table().validity());
    return other.equals(binding) ? bound() : new BoundTable(definition.table(), other, null);
  }

  /**
   * This table, described by what another version holds, which is decoded within so many bytes of
   * heap.
   */
  public CatalogTable withFactsOf(int version, long budget) {
    BoundTable other = boundTo(version);
    if (other.binding().equals(binding)) {
      return this;
    }
    return new CatalogTable(definition, binding, TableFacts.decode(other, budget).facts(), index);
  }

  String indexPath() {
    return "indexes/" + index;
  }
}
