package io.flinklookup.connector.sql;

import io.flinklookup.connector.sql.plan.SqlTable;
import io.flinklookup.connector.sql.value.SqlKeys;
import io.flinklookup.connector.sql.value.SqlValues;
import io.flinklookup.core.enrich.Explanation;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.resolver.Outcome;
import io.flinklookup.core.resolver.Resolution;
import io.flinklookup.core.resolver.Route;
import io.flinklookup.core.time.Times;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.jspecify.annotations.Nullable;

/** What runs for one call of a lookup function. It is public only for Flink's generated code. */
public final class BoundCall extends ScalarFunction {
  private static final long serialVersionUID = 1L;

  private final Form form;
  private final DataType type;
  private final SqlTable table;
  private final SqlKeys keys;
  private final RowData.FieldGetter @Nullable [] rowParts;
  private final int timeArgument;
  private final int columns;
  private final boolean bits;
  private final boolean several;

  BoundCall(Call call) {
    this.form = call.form();
    this.type = call.resultType().toInternal();
    this.table = call.sqlTable();
    this.keys = new SqlKeys(call.keyTypes());
    this.rowParts =
        call.keyIsRow()
            ? IntStream.range(0, call.keyTypes().size())
                .mapToObj(i -> RowData.createFieldGetter(call.keyTypes().get(i), i))
                .toArray(RowData.FieldGetter[]::new)
            : null;
    this.timeArgument = 1 + (call.keyIsRow() ? 1 : call.keyTypes().size());
    this.columns = call.columns().size();
    this.bits = call.options().bits();
    this.several = bits || keys.hasArrays();
  }

  @Override
  public void open(FunctionContext context) throws IOException {
    table.open(context.getMetricGroup());
  }

  public @Nullable Object eval(@Nullable Object... arguments) {
    Resolution<?> answer;
    try {
      answer =
          table.resolve(
              key(arguments), form.timed ? SqlKeys.time(arguments[timeArgument]) : Times.NONE);
    } catch (BadValueException e) {
      answer = Resolution.unreadable(Outcome.BAD_KEY, e.reason());
    }
    if (!several) {
      return result(answer);
    }
    boolean explains = form.result == Form.Result.EXPLANATION;
    if (answer.each() == null) {
      return explains ? new GenericArrayData(new Object[] {result(answer)}) : null;
    }
    return new GenericArrayData(
        answer.each().stream()
            .map(Resolution.Element::answer)
            .filter(element -> !bits || explains || element.row() != null)
            .map(this::result)
            .toArray());
  }

  private @Nullable Object result(Resolution<?> answer) {
    Object row = answer.row();
    Route.Stop stop = table.route().stopOf(answer);
    return switch (form.result) {
      case COLUMN -> row == null ? null : table.value(stop, row, 0);
      case ROW -> row == null ? null : wholeRow(stop, row);
      case EXPLANATION -> explanation(Explanation.of(stop, answer));
    };
  }

  @Override
  public TypeInference getTypeInference(DataTypeFactory types) {
    return TypeInference.newBuilder()
        .inputTypeStrategy(new CatalogLookup.InternalArguments(form))
        .outputTypeStrategy(TypeStrategies.explicit(type))
        .build();
  }

  @Override
  public void close() {
    table.close();
  }

  private @Nullable Key key(@Nullable Object[] arguments) {
    if (rowParts == null) {
      return keys.read(arguments, 1);
    }
    return arguments[1] instanceof RowData parts
        ? keys.read(Arrays.stream(rowParts).map(part -> part.getFieldOrNull(parts)).toArray(), 0)
        : null;
  }

  private RowData wholeRow(Route.Stop stop, Object row) {
    var values = new GenericRowData(columns);
    for (int column = 0; column < columns; column++) {
      values.setField(column, table.value(stop, row, column));
    }
    return values;
  }

  private static RowData explanation(Explanation why) {
    return GenericRowData.of(
        StringData.fromString(why.outcome().label()),
        StringData.fromString(why.table()),
        SqlValues.timestamp(why.effective()),
        StringData.fromString(why.source()));
  }
}
