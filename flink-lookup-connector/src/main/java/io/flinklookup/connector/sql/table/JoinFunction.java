package io.flinklookup.connector.sql.table;

import io.flinklookup.connector.sql.plan.SqlTable;
import java.io.IOException;
import java.util.Collection;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.LookupFunction;

/** Answers a lookup join from a loaded table. It is public only for Flink's generated code. */
public final class JoinFunction extends LookupFunction {
  private static final long serialVersionUID = 1L;

  private final SqlTable table;
  private final RowShape shape;
  private final JoinKeys keys;

  JoinFunction(SqlTable table, RowShape shape, JoinKeys keys) {
    this.table = table;
    this.shape = shape;
    this.keys = keys;
  }

  @Override
  public void open(FunctionContext context) throws IOException {
    table.open(context.getMetricGroup());
  }

  @Override
  public Collection<RowData> lookup(RowData asked) {
    return keys.answer(asked, table.resolve(keys.key(asked), keys.time(asked)), shape, table);
  }

  @Override
  public void close() {
    table.close();
  }
}
