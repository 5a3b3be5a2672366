package io.flinklookup.connector.operator;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.step.Finding;
import io.flinklookup.core.write.Notices;
import java.util.function.Supplier;

/**
 * Reports to the {@link SideOutputs}.
 *
 * @param audit whether misses are recorded
 */
public record BlockReporter(boolean audit) implements Reporter<Block> {
  @Override
  public void reject(Block event, Finding finding, SideOutput out) {
    out.emit(SideOutputs.REJECTS, Notices.rejected(event, finding).json().copy());
  }

  @Override
  public void miss(Supplier<Finding> finding, SideOutput out) {
    if (audit) {
      out.emit(SideOutputs.AUDIT, Notices.miss(finding.get()).json().copy());
    }
  }
}
