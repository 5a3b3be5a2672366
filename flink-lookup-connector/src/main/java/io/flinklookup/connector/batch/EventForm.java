package io.flinklookup.connector.batch;

import io.flinklookup.core.bytes.Slice;
import io.flinklookup.core.hold.Held;
import java.io.IOException;
import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataOutputView;

/**
 * How the records of a stream make batches, and how an event becomes bytes while it waits. It
 * serves one thread.
 *
 * @param <I> a record of the stream
 * @param <B> a batch of events
 */
public interface EventForm<I, B> extends Serializable {
  /**
   * That of the records. It also says whether events that were stored earlier can still be read.
   */
  TypeSerializer<I> serializer();

  /**
   * Passes the record on in a batch, now or by the next {@link #flush}.
   *
   * @param borrowed whether its sender may change it once this returns
   * @return whether anything is left to flush
   */
  boolean add(I record, long timestamp, boolean borrowed, Consumer<B> out);

  /** As {@link #add}, for an event that was {@linkplain #write written}. */
  void read(Slice event, long timestamp, Consumer<B> out) throws IOException;

  void flush(Consumer<B> out);

  /** The record as a batch of its own. */
  B alone(I record, long timestamp);

  /** A batch that was passed on, in a form that stays good after that call. */
  default B keep(B events) {
    return events;
  }

  /** One that gathers a batch of its own. */
  EventForm<I, B> duplicate();

  void write(B events, int index, DataOutputView out) throws IOException;

  /** That of the event's record, or {@link Held#NO_TIMESTAMP}. */
  long timestamp(B events, int index);

  /** The time behind which the watermark must stay while the event waits. */
  default long watermarkBound(B events, int index) {
    return timestamp(events, index);
  }
}
