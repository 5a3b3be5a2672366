package io.flinklookup.connector.hold;

import io.flinklookup.core.hold.HeldEvents;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/**
 * An operator's output watermark and idleness: those of its events, held back by the events that
 * wait.
 */
public final class OutputProgress {
  private final Output<?> output;
  private final HeldEvents held;
  private long eventWatermark = Long.MIN_VALUE;
  private long emittedWatermark = Long.MIN_VALUE;
  private boolean eventsIdle;
  private boolean emittedIdle;

  public OutputProgress(Output<?> output, HeldEvents held) {
    this.output = output;
    this.held = held;
  }

  public long watermark() {
    return emittedWatermark;
  }

  public void eventsReached(long watermark) {
    eventWatermark = watermark;
    announce();
  }

  public void eventsIdle(boolean idle) {
    eventsIdle = idle;
    announce();
  }

  public void announce() {
    boolean idle = eventsIdle && held.count() == 0;
    if (emittedIdle && !idle) {
      output.emitWatermarkStatus(WatermarkStatus.ACTIVE);
    }
    long watermark =
        held.count() == 0 ? eventWatermark : Math.min(eventWatermark, held.timestampBound() - 1);
    if (watermark > emittedWatermark) {
      emittedWatermark = watermark;
      output.emitWatermark(new Watermark(watermark));
    }
    if (idle && !emittedIdle) {
      output.emitWatermarkStatus(WatermarkStatus.IDLE);
    }
    emittedIdle = idle;
  }
}
