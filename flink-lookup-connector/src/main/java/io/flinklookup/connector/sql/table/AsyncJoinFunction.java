package io.flinklookup.connector.sql.table;

import io.flinklookup.connector.sql.plan.SqlTable;
import java.io.IOException;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.AsyncLookupFunction;
import org.apache.flink.table.functions.FunctionContext;

/**
 * Answers a lookup join from a database, while further rows come. It is public only for Flink's
 * generated code.
 */
public final class AsyncJoinFunction extends AsyncLookupFunction {
  private static final long serialVersionUID = 1L;

  private final SqlTable table;
  private final RowShape shape;
  private final JoinKeys keys;

  AsyncJoinFunction(SqlTable table, RowShape shape, JoinKeys keys) {
    this.table = table;
    this.shape = shape;
    this.keys = keys;
  }

  @Override
  public void open(FunctionContext context) throws IOException {
    table.open(context.getMetricGroup());
  }

  @Override
  public CompletableFuture<Collection<RowData>> asyncLookup(RowData asked) {
    return table
        .ask(keys.key(asked), keys.time(asked))
        .thenApply(found -> keys.answer(asked, found, shape, table));
  }

  @Override
  public void close() {
    table.close();
  }
}
