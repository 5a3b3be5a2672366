package io.flinklookup.core.enrich;

import io.flinklookup.core.block.Block;
import io.flinklookup.core.problem.BadValueException;
import io.flinklookup.core.time.TimeField;
import io.flinklookup.core.time.Times;
import java.io.Serializable;

/** Where the events of a block have their time. */
public sealed interface EventTime extends Serializable {
  /**
   * The event's time; {@link Times#NONE} if it has none.
   *
   * @throws BadValueException if it cannot be read
   */
  long read(Block events, int index);

  /** As a Flink timestamp; {@link Long#MIN_VALUE} if it has none that can be read. */
  default long millis(Block events, int index) {
    try {
      long time = read(events, index);
      return time == Times.NONE ? Long.MIN_VALUE : Times.toMillis(time);
    } catch (BadValueException reportedByTheStep) {
      return Long.MIN_VALUE;
    }
  }

  /** In a field. */
  record InField(TimeField field) implements EventTime {
    @Override
    public long read(Block events, int index) {
      long time = field.read(events.tape(), events.object(index));
      if (time == Times.ALWAYS || time == Times.FOREVER) {
        String written = field.field().read(events.tape(), events.object(index)).quoted();
        throw new BadValueException(written + " is outside the years 1678 to 2261")
            .in(field.field());
      }
      return time;
    }
  }

  /** In the stamp of its position, so that it stays the same while the event waits. */
  enum Stamp implements EventTime {
    /** Kafka's timestamp, or the file's modification time. */
    RECEIVED,
    /** The clock, as the event is read. */
    PROCESSING;

    @Override
    public long read(Block events, int index) {
      long millis = events.position(index).stamp();
      // Kafka's way of saying that there is none.
      return millis < 0 ? Times.NONE : Times.ofMillis(millis);
    }
  }
}
