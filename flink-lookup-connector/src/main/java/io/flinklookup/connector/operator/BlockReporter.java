package io.flinklookup.connector.operator;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.live.LateRow;
import io.flinklookup.core.problem.SparseLog;
import io.flinklookup.core.problem.Wording;
import io.flinklookup.core.step.Finding;
import io.flinklookup.core.step.LookupRules;
import io.flinklookup.core.write.Notices;
import java.util.function.Supplier;

/** Reports to the {@link SideOutputs}. */
public final class BlockReporter implements Reporter<Block> {
  private static final long serialVersionUID = 1L;

  private final boolean audit;
  private final SparseLog lateRows = new SparseLog();

  /** Pass whether misses, stale answers and late rows are recorded. */
  public BlockReporter(boolean audit) {
    this.audit = audit;
  }

  @Override
  public void reject(Block event, Finding finding, SideOutput out) {
    SideOutputs.reject(event, finding, out);
  }

  @Override
  public void miss(Supplier<Finding> finding, SideOutput out) {
    if (audit) {
      out.emit(SideOutputs.AUDIT, Notices.miss(finding.get()).json().copy());
    }
  }

  @Override
  public void late(LookupRules rules, LateRow row, SideOutput out) {
    lateRows.warn(
        () ->
            "table `%s`: %s came later than `delay`; answers that were given for %s through %s may be out of date"
                .formatted(
                    rules.table(),
                    row.key() == null ? "a snapshot" : "a row for key " + Wording.quote(row.key()),
                    row.from(),
                    row.through()));
    if (audit) {
      out.emit(SideOutputs.AUDIT, Notices.late(rules, row).json().copy());
    }
  }
}
