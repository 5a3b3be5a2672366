package io.flinklookup.connector.sql;

import static java.util.stream.Collectors.toSet;

import io.flinklookup.connector.sql.plan.SqlErrors;
import io.flinklookup.connector.storage.FlinkStorage;
import io.flinklookup.core.catalog.Catalog;
import io.flinklookup.core.file.FileSet;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.factories.ModuleFactory;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.module.Module;

/** All lookup functions, over one catalog: {@code LOAD MODULE lookup WITH ('path' = ...)}. */
public final class LookupModule implements Module {
  public static final String IDENTIFIER = "lookup";

  public static final ConfigOption<String> PATH =
      ConfigOptions.key("path")
          .stringType()
          .noDefaultValue()
          .withDescription("The catalog's folder.");

  private final String catalog;

  /** Pass the catalog's folder. */
  public LookupModule(String catalog) {
    this.catalog = catalog;
  }

  @Override
  public Set<String> listFunctions() {
    return Arrays.stream(Form.values()).map(Form::name).collect(toSet());
  }

  @Override
  public Optional<FunctionDefinition> getFunctionDefinition(String name) {
    return Arrays.stream(Form.values())
        .filter(form -> form.name().equalsIgnoreCase(name))
        .findFirst()
        .map(
            form ->
                switch (form) {
                  case LOOKUP_HASH_MAP -> new LookupHashMap(catalog);
                  case LOOKUP_AT -> new LookupAt(catalog);
                  case LOOKUP_ROW -> new LookupRow(catalog);
                  case LOOKUP_ROW_AT -> new LookupRowAt(catalog);
                  case LOOKUP_EXPLAIN -> new LookupExplain(catalog);
                  case LOOKUP_EXPLAIN_AT -> new LookupExplainAt(catalog);
                });
  }

  /** How Flink finds the module. */
  public static final class Loader implements ModuleFactory {
    @Override
    public String factoryIdentifier() {
      return IDENTIFIER;
    }

    @Override
    public Set<ConfigOption<?>> requiredOptions() {
      return Set.of(PATH);
    }

    @Override
    public Set<ConfigOption<?>> optionalOptions() {
      return Set.of();
    }

    @Override
    public Module createModule(Context context) {
      FactoryUtil.ModuleFactoryHelper helper = FactoryUtil.createModuleFactoryHelper(this, context);
      helper.validate();
      return new LookupModule(
          SqlErrors.validating(
                  () ->
                      Catalog.open(
                          new FlinkStorage(), FileSet.fromHere(helper.getOptions().get(PATH))))
              .folder());
    }
  }
}
