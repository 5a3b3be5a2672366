package io.flinklookup.connector.operator;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.block.Unreadable;
import io.flinklookup.core.file.Storage;
import io.flinklookup.core.problem.SparseLog;
import io.flinklookup.core.read.LineNumbers;
import io.flinklookup.core.step.Count;
import io.flinklookup.core.step.OnError;
import io.flinklookup.core.write.Notices;
import java.util.Comparator;
import org.apache.flink.util.Collector;

/** Counts what was read, and takes the unreadable lines out of the stream. */
public final class IntakeFunction extends CountingFunction<Block, Block> {
  public static final String NAME = "input";

  private static final long serialVersionUID = 1L;

  private final OnError onError;
  private final boolean stamps;
  private final SparseLog log = new SparseLog();
  private final LineNumbers lineNumbers;

  /** Pass {@code stamps} to give each event the time of the clock. */
  public IntakeFunction(OnError onError, Storage storage, boolean stamps) {
    super(NAME);
    this.stamps = stamps;
    this.onError = onError;
    this.lineNumbers = new LineNumbers(storage);
  }

  @Override
  void process(Block events, Context context, Collector<Block> out) {
    tally().add(Count.BYTES, events.sourceBytes());
    tally().add(Count.READ, events.size() + events.unreadable().size());
    events.unreadable().sort(Comparator.comparing(Unreadable::position));
    for (Unreadable line : events.unreadable()) {
      String source = lineNumbers.describe(line.position());
      if (onError.rejects(tally(), () -> source + ": " + line.cause())) {
        log.warn(() -> "rejected " + source + ": " + line.cause());
        context.output(SideOutputs.REJECTS, Notices.unreadable(line, source).json().copy());
      }
    }
    events.unreadable().clear();
    if (stamps) {
      events.stamp(System.currentTimeMillis());
    }
    out.collect(events);
  }
}
