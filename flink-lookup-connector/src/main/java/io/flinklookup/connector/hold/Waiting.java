package io.flinklookup.connector.hold;

import io.flinklookup.core.hold.HeldEvents;
import io.flinklookup.core.time.Times;
import java.io.Serializable;
import org.apache.flink.api.common.accumulators.Accumulator;
import org.apache.flink.api.common.accumulators.SimpleAccumulator;
import org.apache.flink.api.common.functions.RuntimeContext;

/**
 * What a step is waiting for, summed over its subtasks on the way to the client.
 *
 * @param completeThrough how far events have been let go; {@link Times#NONE} during a table's first
 *     load
 */
public record Waiting(long events, long completeThrough) implements Serializable {
  /** The name of the step's accumulator. */
  public static String of(String step) {
    return "waiting " + step;
  }

  /** Carries the latest of each subtask. */
  public static final class Latest implements SimpleAccumulator<Waiting> {
    private static final long serialVersionUID = 1L;
    private static final Waiting NOTHING = new Waiting(0, Times.FOREVER);

    private volatile Waiting value = NOTHING;

    /** Has it reach the client, and shows the held events as metrics. */
    public void publish(String step, HeldEvents held, RuntimeContext context) {
      context.addAccumulator(of(step), this);
      context.getMetricGroup().gauge("currentHeldEvents", held::count);
      context.getMetricGroup().gauge("currentHeldBytes", held::bytes);
    }

    public void set(Waiting now) {
      value = now;
    }

    @Override
    public synchronized void add(Waiting more) {
      value =
          new Waiting(
              value.events + more.events, Math.min(value.completeThrough, more.completeThrough));
    }

    @Override
    public Waiting getLocalValue() {
      return value;
    }

    @Override
    public void resetLocal() {
      value = NOTHING;
    }

    @Override
    public void merge(Accumulator<Waiting, Waiting> other) {
      add(other.getLocalValue());
    }

    @Override
    public Latest clone() {
      var copy = new Latest();
      copy.set(value);
      return copy;
    }
  }
}
