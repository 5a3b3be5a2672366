package io.flinklookup.connector.sql.catalog;

import io.flinklookup.connector.sql.LookupModule;
import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.table.catalog.Catalog;
import org.apache.flink.table.factories.CatalogFactory;
import org.apache.flink.table.factories.FactoryUtil;

/**
 * How Flink finds the catalog: {@code CREATE CATALOG name WITH ('type' = 'lookup', 'path' = ...)}.
 */
public final class LookupCatalogFactory implements CatalogFactory {
  @Override
  public String factoryIdentifier() {
    return LookupModule.IDENTIFIER;
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of(LookupModule.PATH);
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return Set.of(FactoryUtil.PROPERTY_VERSION);
  }

  @Override
  public Catalog createCatalog(Context context) {
    FactoryUtil.CatalogFactoryHelper helper = FactoryUtil.createCatalogFactoryHelper(this, context);
    helper.validate();
    return new LookupCatalog(context.getName(), helper.getOptions().get(LookupModule.PATH));
  }
}
