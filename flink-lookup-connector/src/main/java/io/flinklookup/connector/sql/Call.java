package io.flinklookup.connector.sql;

import io.flinklookup.connector.sql.plan.SqlErrors;
import io.flinklookup.connector.sql.plan.SqlTable;
import io.flinklookup.connector.sql.value.SqlKeys;
import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.catalog.Catalog;
import io.flinklookup.core.catalog.CatalogTable;
import io.flinklookup.core.definition.TimingSection;
import io.flinklookup.core.file.FileSet;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.resolver.LookupOptions;
import io.flinklookup.core.table.History;
import io.flinklookup.core.table.TableDefinition;
import io.flinklookup.core.yaml.YamlFile;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.CallContext;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/**
 * One call of a lookup function, checked against its table.
 *
 * @param keyIsRow whether one argument holds all parts of the key
 * @param columns those whose values it returns
 */
record Call(
    Form form,
    TableLiteral literal,
    List<LogicalType> keyTypes,
    boolean keyIsRow,
    List<String> columns,
    LookupOptions options) {
  private static final DataType EXPLANATION =
      DataTypes.ROW(
          DataTypes.FIELD("outcome", DataTypes.STRING()),
          DataTypes.FIELD("table", DataTypes.STRING()),
          DataTypes.FIELD("effective", DataTypes.TIMESTAMP_LTZ(9)),
          DataTypes.FIELD("source", DataTypes.STRING()));

  /** Throws {@link ValidationException} if the call is wrong. */
  static Call of(
      Form form,
      CallContext call,
      @Nullable String catalog,
      BiFunction<String, String, CatalogTable> tables) {
    return SqlErrors.validating(
        () ->
            of(
                form,
                call,
                TableLiteral.parse(
                    literal(call, 0, () -> "The table" + known(catalog)), catalog, tables)));
  }

  private static Call of(Form form, CallContext call, TableLiteral literal) {
    List<LogicalType> types =
        call.getArgumentDataTypes().stream().map(DataType::getLogicalType).toList();
    TableDefinition definition = literal.first();
    List<String> key =
        definition.matching().isExact()
            ? definition.key().stream().map(FieldPath::toString).toList()
            : List.of("key");
    boolean keyIsRow = types.size() > 1 && types.get(1).is(LogicalTypeRoot.ROW);
    int afterKey = 1 + (keyIsRow ? 1 : key.size());
    int needed = afterKey + form.arguments(List.of()).size() - 1;
    if (types.size() < needed
        || types.size() > needed + 1
        || (keyIsRow && types.get(1).getChildren().size() != key.size())) {
      throw new ValidationException(
          "On table `%s`, the call is %s(%s)"
              .formatted(definition.name(), form, String.join(", ", form.arguments(key))));
    }
    if (form.timed) {
      SqlKeys.requireTime(types.get(afterKey));
    }
    List<String> columns =
        switch (form.result) {
          case COLUMN ->
              List.of(
                  literal(
                      call,
                      needed - 1,
                      () -> "The column (known: " + String.join(", ", literal.columns()) + ")"));
          case ROW -> literal.columns();
          case EXPLANATION -> List.of();
        };
    String settings =
        types.size() > needed
            ? literal(call, needed, () -> "The last argument, which holds settings,")
            : "";
    return new Call(
        form,
        literal,
        keyIsRow ? types.get(1).getChildren() : types.subList(1, afterKey),
        keyIsRow,
        columns,
        options(form, settings, literal));
  }

  /** An ARRAY, if the call has several keys. */
  DataType resultType() {
    DataType one =
        switch (form.result) {
          case COLUMN -> literal.typeOf(columns.get(0));
          case ROW ->
              DataTypes.ROW(
                  columns.stream()
                      .map(column -> DataTypes.FIELD(column, literal.typeOf(column)))
                      .toList());
          case EXPLANATION -> EXPLANATION;
        };
    return new SqlKeys(keyTypes).hasArrays() || options.bits() ? DataTypes.ARRAY(one) : one;
  }

  SqlTable sqlTable() {
    return new SqlTable(
        SqlErrors.validating(() -> literal.contents(columns, !form.timed)),
        columns.stream().map(column -> literal.typeOf(column).getLogicalType()).toList(),
        options);
  }

  private static LookupOptions options(Form form, String settings, TableLiteral literal) {
    return YamlFile.readGenerated(
        "The settings of " + form,
        "{" + settings + "}",
        section -> {
          boolean bits = section.flag("bits", false);
          if (!form.timed) {
            return Optional.of(LookupOptions.NEWEST.withBits(bits));
          }
          section.forbid(
              "has no place here: the function's arguments say when the table is read",
              "time",
              "as-of",
              "full-history");
          TimingSection.requireFit(
              section,
              literal.first().name(),
              literal.hasHistory() ? History.CHANGES : History.STATIC);
          return Optional.of(TimingSection.read(section).withBits(bits));
        });
  }

  private static String literal(CallContext call, int index, Supplier<String> what) {
    return (call.isArgumentLiteral(index)
            ? call.getArgumentValue(index, String.class)
            : Optional.<String>empty())
        .orElseThrow(
            () ->
                new ValidationException(
                    what.get() + " must be text in quotes, since the result's type depends on it"));
  }

  private static String known(@Nullable String catalog) {
    return catalog == null
        ? ""
        : " (known: "
            + String.join(
                ", ", Catalog.open(new FlinkStorage(), FileSet.fromHere(catalog)).tables().names())
            + ")";
  }
}
