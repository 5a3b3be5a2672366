package io.flinklookup.connector.operator;

import io.flinklookup.connector.jdbc.DatabaseContent;
import io.flinklookup.connector.table.PinnedTable;
import java.util.List;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;

/** Chooses the operator for a lookup that has no live table. */
public final class LookupOperators {
  private LookupOperators() {}

  public static <I, B, O> OneInputStreamOperator<I, O> of(
      List<PinnedTable> loaded,
      List<DatabaseContent> asked,
      boolean reload,
      StepParts<I, B, O> parts) {
    return asked.isEmpty()
        ? new LoadedLookupOperator<>(loaded, reload, parts)
        : new DatabaseLookupOperator<>(asked, loaded, reload, parts);
  }
}
