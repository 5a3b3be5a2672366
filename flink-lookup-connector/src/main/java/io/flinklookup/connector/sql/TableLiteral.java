package io.flinklookup.connector.sql;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.flinklookup.connector.sql.plan.SqlErrors;
import io.flinklookup.connector.sql.plan.StatementTables;
import io.flinklookup.connector.sql.value.SqlTypes;
import io.flinklookup.connector.table.CatalogContent;
import io.flinklookup.connector.table.SharedTables;
import io.flinklookup.connector.table.TableContent;
import io.flinklookup.core.catalog.CatalogTable;
import io.flinklookup.core.definition.ResourceName;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.resolver.Route;
import io.flinklookup.core.schema.FoundColumn;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.TableDefinition;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A function's first argument: {@code [folder#]} and then a list of chains of {@code
 * name[@version]}.
 */
record TableLiteral(List<List<Named>> chains) {
  static final String VARIABLE = "FLINK_LOOKUP_CATALOG";

  /** A table, and a version; null for the one that it is bound to. */
  record Named(CatalogTable table, @Nullable Integer version) {
    /** The planner asks for a call's type many times. */
    private static final Cache<List<Object>, CatalogTable> DESCRIBED =
        Caffeine.newBuilder().maximumSize(64).build();

    /** Another version may have other columns, or finer decimals. */
    static Named at(CatalogTable table, int version) {
      return SqlErrors.validating(
          () ->
              new Named(
                  DESCRIBED.get(
                      List.of(table.index(), table.boundTo(version).binding().version()),
                      unused -> table.withFactsOf(version, SharedTables.budget())),
                  version));
    }

    TableDefinition definition() {
      return table.definition().table();
    }

    TableContent content(List<String> columns, boolean newestOnly) {
      return new CatalogContent(
          version == null ? table.bound() : table.boundTo(version),
          columns.stream().map(FieldPath::of).toList(),
          false,
          newestOnly);
    }
  }

  /**
   * Pass the catalog that the function was registered with, if any; and what finds a table by its
   * folder and name.
   */
  static TableLiteral parse(
      String text, @Nullable String catalog, BiFunction<String, String, CatalogTable> tables) {
    int hash = text.lastIndexOf('#');
    String folder =
        hash >= 0 ? text.substring(0, hash) : catalog != null ? catalog : System.getenv(VARIABLE);
    if (folder == null) {
      throw new ValidationException(
          "This function was registered with no catalog. Write the table as '/folder/of/the/catalog#"
              + text
              + "', or set the environment variable "
              + VARIABLE
              + " for the client");
    }
    var literal =
        new TableLiteral(
            Route.names(Stream.of(text.substring(hash + 1).split(",", -1))).stream()
                .map(
                    chain ->
                        chain.stream()
                            .map(name -> name.split("@", 2))
                            .map(
                                parts ->
                                    parts.length == 1
                                        ? new Named(tables.apply(folder, parts[0]), null)
                                        : Named.at(
                                            tables.apply(folder, parts[0]),
                                            ResourceName.version(parts[1])))
                            .toList())
                .toList());
    for (List<Named> chain : literal.chains) {
      for (int i = 0; i < chain.size(); i++) {
        int parts = i == 0 ? literal.first().keyParts() : 1;
        if (chain.get(i).definition().keyParts() != parts) {
          throw new ValidationException(
              "In this place, table `"
                  + chain.get(i).table().name()
                  + "` needs a key of "
                  + Wording.count(parts, "part"));
        }
      }
    }
    return literal;
  }

  TableDefinition first() {
    return chains.get(0).get(0).definition();
  }

  boolean hasHistory() {
    return chains.stream()
        .flatMap(List::stream)
        .anyMatch(named -> named.definition().validity().history() != History.STATIC);
  }

  /** The columns of the first table that can answer. */
  List<String> columns() {
    return names(ends().findFirst().orElseThrow());
  }

  /**
   * Throws {@link ValidationException} unless every table that can answer has the column, in one
   * type.
   */
  DataType typeOf(String column) {
    List<DataType> types =
        ends().map(table -> SqlTypes.of(StatementTables.column(table, column))).distinct().toList();
    if (types.size() > 1) {
      throw new ValidationException(
          "The tables of a list must agree on the type of "
              + Wording.quote(column)
              + ", and have "
              + types);
    }
    return types.get(0);
  }

  List<List<TableContent>> contents(List<String> columns, boolean newestOnly) {
    return chains.stream()
        .map(
            chain ->
                IntStream.range(0, chain.size())
                    .mapToObj(
                        i ->
                            chain
                                .get(i)
                                .content(
                                    i == chain.size() - 1
                                        ? columns
                                        : List.of(
                                            chain
                                                .get(i)
                                                .definition()
                                                .valueColumn(names(chain.get(i).table()))),
                                    newestOnly))
                    .toList())
        .toList();
  }

  private Stream<CatalogTable> ends() {
    return chains.stream().map(chain -> chain.get(chain.size() - 1).table());
  }

  private static List<String> names(CatalogTable table) {
    return table.facts().columns().stream().map(FoundColumn::name).toList();
  }
}
