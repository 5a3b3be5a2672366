package io.flinklookup.connector.sql.table;

import io.flinklookup.connector.sql.LookupModule;
import io.flinklookup.connector.sql.plan.SqlErrors;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.RowType;

/** The connector {@code lookup}: a catalog's table or plain files, for lookup joins and scans. */
public final class LookupTableFactory implements DynamicTableSourceFactory {
  private final Predicate<Map<String, String>> followsBinding;

  public LookupTableFactory() {
    this(options -> false);
  }

  /**
   * Pass the test for options whose version only shows what the table was bound to, and pins
   * nothing.
   */
  public LookupTableFactory(Predicate<Map<String, String>> followsBinding) {
    this.followsBinding = followsBinding;
  }

  @Override
  public String factoryIdentifier() {
    return LookupModule.IDENTIFIER;
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of();
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return TableOptions.all();
  }

  @Override
  public DynamicTableSource createDynamicTableSource(Context context) {
    FactoryUtil.TableFactoryHelper helper = FactoryUtil.createTableFactoryHelper(this, context);
    helper.validate();
    ResolvedSchema schema = context.getCatalogTable().getResolvedSchema();
    var ddl =
        new TableDdl(
            context.getObjectIdentifier().getObjectName(),
            schema,
            context.getCatalogTable().getOptions());
    return SqlErrors.validating(
        () -> {
          Origin origin =
              ddl.origin(context.getConfiguration(), followsBinding.test(ddl.options()));
          ddl.requireKey(origin.definition());
          Set<String> virtual =
              TableOptions.virtualColumns(
                  origin.definition(), !schema.getWatermarkSpecs().isEmpty());
          if (virtual.contains(TableOptions.AS_OF)) {
            schema.getColumn(TableOptions.AS_OF).ifPresent(LookupTableFactory::requireTime);
          }
          return LookupSource.of(
              origin,
              ddl.timing(origin.definition()),
              helper
                  .getOptions()
                  .getOptional(TableOptions.SCAN)
                  .orElse(
                      schema.getWatermarkSpecs().isEmpty()
                          ? TableOptions.Scan.NEWEST
                          : TableOptions.Scan.VERSIONS),
              new RowShape((RowType) context.getPhysicalRowDataType().getLogicalType(), virtual));
        });
  }

  private static void requireTime(Column asOf) {
    if (!asOf.isPhysical()
        || !asOf.getDataType().getLogicalType().is(LogicalTypeFamily.TIMESTAMP)) {
      throw new ValidationException("The column as_of must be a plain TIMESTAMP_LTZ or TIMESTAMP");
    }
  }
}
