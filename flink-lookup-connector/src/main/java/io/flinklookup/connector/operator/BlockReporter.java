package io.flinklookup.connector.operator;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.step.Finding;
import io.flinklookup.core.write.Notices;
import java.util.function.Supplier;
import org.apache.flink.streaming.api.functions.ProcessFunction;

/**
 * Reports to the {@link SideOutputs}.
 *
 * @param audit whether misses are recorded
 */
public record BlockReporter(boolean audit) implements Reporter<Block> {
  @Override
  public void reject(Block event, Finding finding, ProcessFunction<?, ?>.Context context) {
    context.output(SideOutputs.REJECTS, Notices.rejected(event, finding).json().copy());
  }

  @Override
  public void miss(Supplier<Finding> finding, ProcessFunction<?, ?>.Context context) {
    if (audit) {
      context.output(SideOutputs.AUDIT, Notices.miss(finding.get()).json().copy());
    }
  }
}
