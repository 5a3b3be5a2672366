package io.flinklookup.core.catalog;

import io.flinklookup.core.definition.ResourceTable;
import io.flinklookup.core.json.Json;
import io.flinklookup.core.loaded.IndexFile;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.UnknownNameException;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.table.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * The named tables of a catalog. Each create, rebind and drop publishes the table's next revision,
 * so of two at once, one finds its number taken, and starts again from what the other did.
 */
public record Tables(Catalog catalog) {
  private static final String REVISION = ".json";

  /** A table's latest revision, or revision 0; it holds no table after a drop. */
  private record Head(int revision, Optional<CatalogTable> table) {}

  public List<String> names() {
    return catalog.names("tables").stream().filter(this::exists).toList();
  }

  /** A damaged table is reported, and hides no other. */
  public List<CatalogTable> all(Consumer<String> damage) {
    List<CatalogTable> tables = new ArrayList<>();
    for (String name : catalog.names("tables")) {
      try {
        find(name).ifPresent(tables::add);
      } catch (Catalog.Damage e) {
        damage.accept(String.valueOf(e.getMessage()));
      }
    }
    return tables;
  }

  public Optional<CatalogTable> find(String name) {
    return Catalog.isName(name) ? head(name).table() : Optional.empty();
  }

  /** Throws {@link InputException}, with the names that there are, if there is no such table. */
  public CatalogTable get(String name) {
    return find(name).orElseThrow(() -> unknown(name));
  }

  /**
   * Makes the table once all its files have decoded, within so many bytes of heap.
   *
   * @return empty if a table of that name exists, which then stays as it is
   */
  public Optional<CatalogTable> create(ResourceTable definition, long budget) {
    String name = definition.table().name();
    Catalog.requireName(name);
    for (Head head = head(name); head.table().isEmpty(); head = head(name)) {
      Optional<CatalogTable> created = bindAfter(head, definition, budget);
      if (created.isPresent()) {
        return created;
      }
    }
    return Optional.empty();
  }

  /** Binds the table to another version once that has decoded. If it does not, nothing changes. */
  public CatalogTable rebind(String name, int version, long budget) {
    while (true) {
      Head head = existing(name);
      CatalogTable old = head.table().orElseThrow();
      Optional<CatalogTable> bound = bindAfter(head, old.definition().at(version), budget);
      if (bound.isPresent()) {
        catalog.delete(old.indexPath());
        return bound.get();
      }
    }
  }

  /**
   * The table's resource stays. A damaged table can be dropped too, and leaves its index behind.
   */
  public void drop(String name) {
    Head head;
    do {
      try {
        head = existing(name);
      } catch (Catalog.Damage e) {
        head = new Head(revisions(name).last(), Optional.empty());
      }
    } while (!publishAfter(head, name, json -> json.writeBooleanField("dropped", true)));
    head.table().ifPresent(table -> catalog.delete(table.indexPath()));
  }

  /** Empty if another writer came first. */
  private Optional<CatalogTable> bindAfter(Head head, ResourceTable definition, long budget) {
    TableDefinition rules = definition.table();
    Binding binding = Binding.of(catalog, definition.resource(), rules.validity());
    TableFacts.Decoded decoded = TableFacts.decode(new BoundTable(rules, binding, null), budget);
    var table =
        new CatalogTable(
            definition.at(binding.version()),
            binding,
            decoded.facts(),
            UUID.randomUUID().toString());
    catalog.sweep();
    catalog.store(
        out -> {
          IndexFile.write(decoded.whole(), out);
          return table;
        },
        CatalogTable::indexPath);
    if (publishAfter(head, rules.name(), table::writeFields)) {
      return Optional.of(table);
    }
    catalog.delete(table.indexPath());
    return Optional.empty();
  }

  private boolean publishAfter(Head head, String name, Json.Content fields) {
    return catalog.publish(revision(name, head.revision() + 1), fields);
  }

  /** A damaged table still holds its name. */
  private boolean exists(String name) {
    try {
      return find(name).isPresent();
    } catch (Catalog.Damage e) {
      return true;
    }
  }

  private NavigableSet<Integer> revisions(String name) {
    return catalog.numbers("tables/" + name, REVISION);
  }

  private Head existing(String name) {
    Head head = Catalog.isName(name) ? head(name) : new Head(0, Optional.empty());
    if (head.table().isEmpty()) {
      throw unknown(name);
    }
    return head;
  }

  private Head head(String name) {
    NavigableSet<Integer> revisions = revisions(name);
    return revisions.isEmpty()
        ? new Head(0, Optional.empty())
        : new Head(
            revisions.last(),
            catalog
                .read(
                    revision(name, revisions.last()),
                    json ->
                        json.has("dropped")
                            ? Optional.<CatalogTable>empty()
                            : Optional.of(CatalogTable.read(catalog, name, json)))
                .flatMap(table -> table));
  }

  private InputException unknown(String name) {
    List<String> names = names();
    return new UnknownNameException(
        "the catalog has no table "
            + Wording.quote(name)
            + (names.isEmpty() ? "; `table create` makes one" : Wording.suggest(name, names)));
  }

  private static String revision(String name, int number) {
    return "tables/" + name + "/" + number + REVISION;
  }
}
