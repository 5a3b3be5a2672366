package io.flinklookup.connector.sql.table;

import io.flinklookup.connector.sql.plan.SqlTable;
import io.flinklookup.core.resolver.LookupOptions;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.LookupTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.SourceProvider;
import org.apache.flink.table.connector.source.abilities.SupportsProjectionPushDown;
import org.apache.flink.table.connector.source.lookup.AsyncLookupFunctionProvider;
import org.apache.flink.table.connector.source.lookup.LookupFunctionProvider;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;

/** A table for Flink's planner. The planner asks it many times, so nothing here reads data. */
sealed class LookupSource implements LookupTableSource, ScanTableSource {
  private final Origin origin;
  private final LookupOptions options;
  private final TableOptions.Scan scan;
  private RowShape shape;

  /**
   * Flink shuffles changes by the primary key's place in the whole row, so those cannot be
   * projected.
   */
  static LookupSource of(
      Origin origin, LookupOptions options, TableOptions.Scan scan, RowShape shape) {
    return scan == TableOptions.Scan.VERSIONS
        ? new LookupSource(origin, options, scan, shape)
        : new Projecting(origin, options, scan, shape);
  }

  private LookupSource(
      Origin origin, LookupOptions options, TableOptions.Scan scan, RowShape shape) {
    this.origin = origin;
    this.options = options;
    this.scan = scan;
    this.shape = shape;
  }

  @Override
  public LookupRuntimeProvider getLookupRuntimeProvider(LookupContext context) {
    SqlTable table = shape.table(origin, options);
    var keys = new JoinKeys(shape, context.getKeys(), origin.definition(), options);
    return table.isAsked()
        ? AsyncLookupFunctionProvider.of(new AsyncJoinFunction(table, shape, keys))
        : LookupFunctionProvider.of(new JoinFunction(table, shape, keys));
  }

  /**
   * With all kinds declared, Flink adds no step that would give a deletion the time of the row it
   * ends.
   */
  @Override
  public ChangelogMode getChangelogMode() {
    return scan == TableOptions.Scan.VERSIONS ? ChangelogMode.all() : ChangelogMode.insertOnly();
  }

  @Override
  public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
    return SourceProvider.of(
        new ScanSource(new ScanRows(shape.table(origin.readOnce(), options), shape, scan)), 1);
  }

  @Override
  public DynamicTableSource copy() {
    return of(origin, options, scan, shape);
  }

  @Override
  public String asSummaryString() {
    return "lookup table " + origin.definition().name();
  }

  private static final class Projecting extends LookupSource implements SupportsProjectionPushDown {
    Projecting(Origin origin, LookupOptions options, TableOptions.Scan scan, RowShape shape) {
      super(origin, options, scan, shape);
    }

    @Override
    public boolean supportsNestedProjection() {
      return false;
    }

    @Override
    public void applyProjection(int[][] fields, DataType produced) {
      super.shape = super.shape.projected((RowType) produced.getLogicalType());
    }
  }
}
