package io.flinklookup.connector.operator;

import io.flinklookup.core.live.TableMessage;
import io.flinklookup.core.problem.InputException;
import io.flinklookup.core.problem.SparseLog;
import io.flinklookup.core.step.Count;
import io.flinklookup.core.step.LookupRules;
import io.flinklookup.core.step.OnError;
import io.flinklookup.core.write.Notices;
import org.apache.flink.util.Collector;
import org.slf4j.LoggerFactory;

/** Takes the faults out of a live table's messages, and reports them. */
public final class TableIntakeFunction extends CountingFunction<byte[], byte[]> {
  private static final long serialVersionUID = 1L;

  private final LookupRules rules;
  private final SparseLog log = new SparseLog();

  public TableIntakeFunction(LookupRules rules) {
    super(nameOf(rules.step()));
    this.rules = rules;
  }

  public static String nameOf(String step) {
    return "rows of " + step;
  }

  @Override
  void process(byte[] message, Context context, Collector<byte[]> out) {
    if (!(TableMessage.decode(message) instanceof TableMessage.Fault fault)) {
      out.collect(message);
      return;
    }
    boolean wholeFile = fault.text() == null;
    String warning =
        "table `%s`: %s%s".formatted(rules.table(), wholeFile ? "refused " : "", fault.message());
    if (!wholeFile && rules.onError() == OnError.FAIL) {
      throw new InputException(warning + " (`on-error` is fail)");
    }
    tally().add(wholeFile ? Count.REFUSED_FILES : Count.UNREADABLE_ROWS, 1);
    if (wholeFile || rules.onError() == OnError.LOG) {
      LoggerFactory.getLogger(TableIntakeFunction.class).warn("{}", warning);
    } else {
      log.warn(() -> warning);
    }
    if (wholeFile || rules.onError() == OnError.REJECT) {
      context.output(SideOutputs.REJECTS, Notices.tableFault(rules.step(), fault).json().copy());
    }
  }
}
