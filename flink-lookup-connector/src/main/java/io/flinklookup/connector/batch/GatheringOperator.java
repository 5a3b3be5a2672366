package io.flinklookup.connector.batch;

import io.flinklookup.core.hold.Held;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/**
 * An operator that keeps records back to work on several at once. It flushes them after a moment,
 * and before anything that must not pass them, so they are never part of a checkpoint.
 */
public abstract class GatheringOperator<O> extends AbstractStreamOperator<O> {
  private static final long serialVersionUID = 1L;
  private static final long LINGER_MILLIS = 1;

  private transient boolean timerSet;

  protected abstract void flush() throws IOException;

  /** The moment is over for which a record was kept back. */
  protected void lingered() throws IOException {
    flush();
  }

  protected static long timestampOf(StreamRecord<?> record) {
    return record.hasTimestamp() ? record.getTimestamp() : Held.NO_TIMESTAMP;
  }

  /** Where events that wait go, once they outgrow their share of the heap. */
  protected final Path spillFolder() {
    return getContainingTask().getEnvironment().getIOManager().getSpillingDirectories()[0].toPath();
  }

  /** Called whenever a record has been kept back. */
  protected final void flushSoon() {
    flushWithin(LINGER_MILLIS);
  }

  protected final void flushWithin(long millis) {
    if (!timerSet) {
      timerSet = true;
      var unused =
          getProcessingTimeService()
              .registerTimer(
                  getProcessingTimeService().getCurrentProcessingTime() + millis,
                  time -> {
                    timerSet = false;
                    lingered();
                  });
    }
  }

  @Override
  public final void processWatermark(Watermark mark) throws Exception {
    flush();
    watermarkReached(mark);
  }

  /** Passes it on, unless this is overridden. */
  protected void watermarkReached(Watermark mark) throws Exception {
    super.processWatermark(mark);
  }

  @Override
  public final void processWatermarkStatus(WatermarkStatus status) throws Exception {
    flush();
    statusChanged(status);
  }

  /** Passes it on, unless this is overridden. */
  protected void statusChanged(WatermarkStatus status) throws Exception {
    super.processWatermarkStatus(status);
  }

  @Override
  public final void prepareSnapshotPreBarrier(long checkpoint) throws IOException {
    flush();
  }

  @Override
  public final void finish() throws IOException {
    flush();
  }
}
