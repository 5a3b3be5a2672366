package io.flinklookup.connector.sql;

import io.flinklookup.connector.sql.plan.StatementTables;
import java.util.List;
import java.util.Optional;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.SpecializedFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.ArgumentCount;
import org.apache.flink.table.types.inference.CallContext;
import org.apache.flink.table.types.inference.ConstantArgumentCount;
import org.apache.flink.table.types.inference.InputTypeStrategy;
import org.apache.flink.table.types.inference.Signature;
import org.apache.flink.table.types.inference.TypeInference;
import org.jspecify.annotations.Nullable;

/**
 * A function that reads a catalog's table. Each statement pins the version that the table is bound
 * to when it is planned, and loads it only where it runs.
 */
public abstract class CatalogLookup extends ScalarFunction implements SpecializedFunction {
  private static final long serialVersionUID = 1L;

  private final Form form;
  private final @Nullable String catalog;

  CatalogLookup(Form form, @Nullable String catalog) {
    this.form = form;
    this.catalog = catalog;
  }

  /** Flink asks every function for one, and calls only that of the specialized function. */
  @SuppressWarnings("DoNotCallSuggester")
  public final Object eval(Object... arguments) {
    throw new IllegalStateException(form + " was not specialized for its call");
  }

  @Override
  public final TypeInference getTypeInference(DataTypeFactory types) {
    return TypeInference.newBuilder()
        .inputTypeStrategy(new InternalArguments(form))
        .outputTypeStrategy(
            call ->
                Optional.of(
                    Call.of(form, call, catalog, StatementTables::current)
                        .resultType()
                        .toInternal()))
        .build();
  }

  @Override
  public final UserDefinedFunction specialize(SpecializedContext context) {
    Call call =
        Call.of(
            form,
            context.getCallContext(),
            catalog,
            (folder, name) -> StatementTables.pinned(context.getConfiguration(), folder, name));
    if (!context
        .getCallContext()
        .getOutputDataType()
        .orElseThrow()
        .getLogicalType()
        .equals(call.resultType().getLogicalType())) {
      throw new ValidationException(
          "table `"
              + call.literal().first().name()
              + "` changed its types while the statement was planned; run it again");
    }
    return new BoundCall(call);
  }

  /** A call with constant arguments would otherwise load its table in the client. */
  @Override
  public final boolean supportsConstantFolding() {
    return false;
  }

  /** Takes any arguments, in the forms in which SQL holds them. {@link Call} checks them. */
  record InternalArguments(Form form) implements InputTypeStrategy {
    @Override
    public ArgumentCount getArgumentCount() {
      return ConstantArgumentCount.from(1);
    }

    @Override
    public Optional<List<DataType>> inferInputTypes(CallContext call, boolean throwOnFailure) {
      return Optional.of(call.getArgumentDataTypes().stream().map(DataType::toInternal).toList());
    }

    @Override
    public List<Signature> getExpectedSignatures(FunctionDefinition function) {
      return List.of(
          Signature.of(
              form.arguments(List.of("key...")).stream().map(Signature.Argument::of).toList()));
    }
  }
}
